// Takes types apart, as far as another language could have their like.

#include "clang/measurer.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

namespace tutti::tool {
namespace {

json::Object of_kind(const std::string& kind) {
    json::Object layout;
    layout["kind"] = kind;
    return layout;
}

json::Object unknown(const std::string& obstacle) {
    json::Object layout = of_kind("unknown");
    layout["obstacle"] = json::fixUTF8(obstacle);
    return layout;
}

bool is_standard_real(clang::QualType type) {
    return type->isSpecificBuiltinType(clang::BuiltinType::Float) ||
           type->isSpecificBuiltinType(clang::BuiltinType::Double) ||
           type->isSpecificBuiltinType(clang::BuiltinType::LongDouble);
}

bool is_complex(clang::QualType type) {
    if (const auto* built_in = type->getAs<clang::ComplexType>()) {
        return is_standard_real(built_in->getElementType());
    }
    const auto* instance =
        llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
    return instance != nullptr && written_name(*instance) == "std::complex" &&
           is_standard_real(instance->getTemplateArgs()[0].getAsType());
}

class Measurer : public clang::ASTConsumer {
public:
    explicit Measurer(json::Object& types) : types_(types) {}

    void HandleTranslationUnit(clang::ASTContext& context) override {
        context_ = &context;
        // After an error, Clang takes a type that it does not know for int.
        if (!context.getDiagnostics().hasErrorOccurred()) {
            collect(*context.getTranslationUnitDecl());
        }
    }

private:
    void collect(const clang::DeclContext& scope) {
        for (const clang::Decl* declaration : scope.decls()) {
            if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration)) {
                collect(*space);
            } else if (const auto* probe = llvm::dyn_cast<clang::TypedefDecl>(declaration);
                       probe != nullptr && probe->getName().starts_with("tutti_type_")) {
                types_[probe->getName().str()] = layout_of(probe->getUnderlyingType());
            }
        }
    }

    json::Object layout_of(clang::QualType written) const {
        const clang::QualType type = written.getCanonicalType();
        if (type->isVoidType()) {
            return of_kind("nothing");
        }
        if (type->isIncompleteType()) {
            return unknown("has no size");
        }
        constexpr int widest_integer_bits = 64;
        const bool is_integer = type->isIntegralOrEnumerationType() && !type->isBitIntType() &&
                                context_->getTypeSize(type) <= widest_integer_bits;
        const bool is_character = type->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
                                  type->isSpecificBuiltinType(clang::BuiltinType::Char_U);
        const char* kind = type->isBooleanType()    ? "logical"
                           : is_character           ? "character"
                           : is_integer             ? "integer"
                           : is_standard_real(type) ? "real"
                           : is_complex(type)       ? "complex"
                           : type->isPointerType()  ? "pointer"
                                                    : nullptr;
        json::Object layout = kind != nullptr        ? of_kind(kind)
                              : type->isRecordType() ? record_of(*type->getAsRecordDecl(), type)
                                                     : unknown("is no number, pointer or struct");
        layout["bytes"] = context_->getTypeSizeInChars(type).getQuantity();
        layout["is_signed"] = type->isSignedIntegerOrEnumerationType();
        return layout;
    }

    json::Object record_of(const clang::RecordDecl& record, clang::QualType type) const {
        const auto* in_cxx = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
        if (record.isUnion()) {
            return unknown("is a union");
        }
        if (record.field_empty() ||
            (in_cxx != nullptr &&
             (in_cxx->getNumBases() > 0 || !in_cxx->isStandardLayout() || !in_cxx->isTriviallyCopyable()))) {
            return unknown("is no plain struct with members");
        }
        json::Array members;
        std::uint64_t end_bits = 0;
        std::uint64_t alignment_bits = 1;
        bool is_natural = true;
        for (const clang::FieldDecl* field : record.fields()) {
            if (field->isBitField() || field->getName().empty()) {
                return unknown("has a bit-field or an unnamed member");
            }
            clang::QualType element = field->getType().getCanonicalType();
            const std::uint64_t own_alignment = context_->getTypeAlign(element);
            end_bits = llvm::alignTo(end_bits, own_alignment);
            is_natural = is_natural && context_->getFieldOffset(field) == end_bits;
            end_bits += context_->getTypeSize(element);
            alignment_bits = std::max(alignment_bits, own_alignment);
            json::Array lengths;
            while (const clang::ConstantArrayType* array = context_->getAsConstantArrayType(element)) {
                lengths.push_back(array->getZExtSize());
                element = array->getElementType();
            }
            json::Object layout = layout_of(element);
            if (const auto obstacle = layout.getString("obstacle")) {
                return unknown(("has a member '" + field->getName() + "' that " + *obstacle).str());
            }
            members.push_back(json::Object{{"name", json::fixUTF8(field->getName())},
                                           {"lengths", std::move(lengths)},
                                           {"layout", std::move(layout)}});
        }
        if (!is_natural || context_->getTypeAlign(type) != alignment_bits ||
            context_->getTypeSize(type) != llvm::alignTo(end_bits, alignment_bits)) {
            return unknown("is packed, or has an alignment of its own");
        }
        const clang::NamedDecl* named = record.getTypedefNameForAnonDecl();
        return json::Object{{"kind", "record"},
                            {"name", written_name(named != nullptr ? *named : record)},
                            {"members", std::move(members)}};
    }

    json::Object& types_;
    clang::ASTContext* context_ = nullptr;
};

}  // namespace

json::Object measure(const request::Unit& unit, const FileSystem& disk) {
    json::Object types;
    Faults faults;
    parse(unit, laid_over(disk, {{unit.source, unit.text}}), faults,
          [&](clang::Preprocessor& /*preprocessor*/) { return std::make_unique<Measurer>(types); });
    return json::Object{{"types", std::move(types)}};
}

}  // namespace tutti::tool
