#include "clang/fields.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/QualTypeNames.h>
#include <clang/Basic/SourceManager.h>

#include "clang/parsing.hpp"

namespace tutti::tool {
namespace {

// Bounds a template that derives from itself.
constexpr int deepest_nesting = 16;

// For a template that has not been instantiated, its pattern. Null if the type is no struct that is defined.
const clang::RecordDecl* record_of(clang::QualType type) {
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (record != nullptr && record->getDefinition() != nullptr) {
        return record->getDefinition();
    }
    const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(record);
    const auto* dependent = type->getAs<clang::TemplateSpecializationType>();
    const auto* pattern = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(
        instance != nullptr    ? instance->getSpecializedTemplate()
        : dependent != nullptr ? dependent->getTemplateName().getAsTemplateDecl()
                               : nullptr);
    return pattern != nullptr ? pattern->getTemplatedDecl()->getDefinition() : nullptr;
}

llvm::ArrayRef<clang::CXXBaseSpecifier> bases_of(const clang::RecordDecl& record) {
    const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
    return derived == nullptr ? llvm::ArrayRef<clang::CXXBaseSpecifier>()
                              : llvm::ArrayRef(derived->bases_begin(), derived->bases_end());
}

bool has_virtual_table(const clang::RecordDecl& record) {
    const auto* with_methods = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
    return with_methods != nullptr && with_methods->isDynamicClass();
}

bool holds_address(clang::QualType type, int depth = 0) {
    const clang::Type& element = *type->getBaseElementTypeUnsafe();
    const clang::RecordDecl* record = record_of({&element, 0});
    if (record == nullptr || depth > deepest_nesting) {
        return element.isPointerType() || element.isReferenceType() || element.isMemberFunctionPointerType();
    }
    const auto holds_one = [&](const auto& part) { return holds_address(part.getType(), depth + 1); };
    return has_virtual_table(*record) ||
           llvm::any_of(llvm::make_pointee_range(record->fields()), holds_one) ||
           llvm::any_of(bases_of(*record), holds_one);
}

// Whether the type is nothing but public numbers of that kind, with no gap between them. It adds the way to
// each member's first.
bool is_made_of(clang::QualType real, clang::QualType type, const clang::ASTContext& context,
                std::string path, json::Array& paths) {
    for (; type->isConstantArrayType(); type = context.getAsArrayType(type)->getElementType()) {
        path += "[0]";
    }
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (record == nullptr || type->isDependentType() || type->isIncompleteType() || record->isInvalidDecl()) {
        paths.push_back(json::fixUTF8(path));
        return context.hasSameUnqualifiedType(type, real);
    }
    std::uint64_t bits = 0;
    for (const clang::FieldDecl* field : record->getDefinition()->fields()) {
        const std::string member = field->getIdentifier() != nullptr ? "." + field->getNameAsString() : "";
        if (field->getAccess() == clang::AS_private || field->getAccess() == clang::AS_protected ||
            !is_made_of(real, field->getType(), context, path + member, paths)) {
            return false;
        }
        bits += context.getTypeSize(field->getType());
    }
    return bits > 0 && bits == context.getTypeSize(type);
}

// Of a struct that holds only floats or only doubles; otherwise empty.
json::Object reals_of(clang::QualType type, const clang::ASTContext& context) {
    for (const clang::QualType real : {context.FloatTy, context.DoubleTy}) {
        if (json::Array paths; is_made_of(real, type, context, "", paths)) {
            return json::Object{{"paths", std::move(paths)},
                                {"count", context.getTypeSize(type) / context.getTypeSize(real)}};
        }
    }
    return {};
}

// `T data[]`, or GNU's `T data[0]`, at the end of its struct.
bool is_flexible(const clang::FieldDecl& field) {
    const clang::ConstantArrayType* array = field.getASTContext().getAsConstantArrayType(field.getType());
    const bool is_last = field.getFieldIndex() + 1 == llvm::range_size(field.getParent()->fields());
    return field.getType()->isIncompleteArrayType() || (is_last && array != nullptr && array->isZeroSize());
}

std::string operand_obstacle_of(clang::QualType type, const clang::ASTContext& context) {
    if (!type->isPointerType()) {
        return !holds_address(type)  ? "is no pointer, and travels with its struct; leave it out here"
               : type->isArrayType() ? "is an array that holds pointers; give each a member of its own"
                                     : "is a '" + spelt(type, context) +
                                           "', not a pointer; name a member that points to its elements";
    }
    const clang::QualType element = type->getPointeeType();
    return element->isPointerType()
               ? "is a pointer to pointers, which cannot be copied to a device; hold one flat array"
           : element->isFunctionType() ? "is a pointer to a function, which would mean nothing on a device; "
                                         "hold an enum that chooses one"
           : element->isArrayType()    ? "points to arrays; point to the first element, and name both extents"
           : element.isVolatileQualified()
               ? "points to volatile memory, which cannot be copied; remove the qualifier"
           : element->isRecordType() && record_of(element) == nullptr
               ? "points to a type that is only declared, and so cannot be copied; include its definition"
               : "";
}

class Lister {
public:
    explicit Lister(const clang::ASTContext& context) : context_(context) {}

    json::Array list(clang::QualType type) {
        const clang::RecordDecl* record = own_record_of(type);
        if (record == nullptr && !holds_address(type)) {
            return {};
        }
        const auto* with_methods = llvm::dyn_cast_or_null<clang::CXXRecordDecl>(record);
        const bool is_copyable =
            with_methods == nullptr || with_methods->isDependentType() || with_methods->isTriviallyCopyable();
        fields_.push_back(json::Object{
            {"path", ""},
            {"reals", reals_of(type, context_)},
            {"holds_address", record == nullptr || has_virtual_table(*record)},
            {"obstacle", is_copyable
                             ? ""
                             : "cannot be copied byte by byte, as a variant's copy is; move its "
                               "pointers and numbers to a plain struct, such as a base, and pass that"}});
        if (record != nullptr) {
            add_members(*record, "", "", 0);
        }
        return std::move(fields_);
    }

private:
    // The members of a library's class are its own affair.
    const clang::RecordDecl* own_record_of(clang::QualType type) const {
        const clang::RecordDecl* record = record_of(type);
        const bool is_closed = record != nullptr && (record->isInStdNamespace() || is_container(type));
        return is_closed ? nullptr : record;
    }

    void add_members(const clang::RecordDecl& record, const std::string& prefix, const std::string& obstacle,
                     int depth) {
        const auto obstacle_under = [&](clang::AccessSpecifier access) -> std::string {
            return access == clang::AS_private || access == clang::AS_protected
                       ? "is not public, so it cannot be named; make it public"
                   : record.isUnion() ? "lies in a union, where it cannot be changed by itself; move it out"
                                      : obstacle;
        };
        if (depth > deepest_nesting) {
            return;
        }
        for (const clang::CXXBaseSpecifier& base : bases_of(record)) {
            if (const clang::RecordDecl* inherited = record_of(base.getType())) {
                add_members(*inherited, prefix, obstacle_under(base.getAccessSpecifier()), depth + 1);
            }
        }
        for (const clang::FieldDecl* field : record.fields()) {
            if (field->isAnonymousStructOrUnion()) {
                add_members(*record_of(field->getType()), prefix, obstacle_under(field->getAccess()),
                            depth + 1);
            } else if (field->getIdentifier() != nullptr && !field->isInvalidDecl()) {
                add(*field, prefix + field->getNameAsString(), obstacle_under(field->getAccess()), depth);
            }
        }
    }

    void add(const clang::FieldDecl& field, const std::string& path, const std::string& obstacle, int depth) {
        const clang::QualType type = field.getType();
        const clang::RecordDecl* nested = own_record_of(type);
        const bool is_pointer = type->isPointerType();
        fields_.push_back(located(
            context_.getSourceManager(), field.getLocation(),
            json::Object{
                {"path", json::fixUTF8(path)},
                {"type", is_pointer ? spelt(type->getPointeeType(), context_) + "*"
                                    : spelt(type.getUnqualifiedType(), context_)},
                {"holds_address", nested != nullptr ? has_virtual_table(*nested) : holds_address(type)},
                {"obstacle",
                 type->isReferenceType() ? "is a reference, which cannot be redirected; make it a pointer"
                 : field.isBitField()    ? "is a bit-field, which has no address; make it a plain integer"
                                         : obstacle},
                {"operand_obstacle", operand_obstacle_of(type, context_)},
                {"is_flexible", is_flexible(field)}}));
        if (nested != nullptr) {
            add_members(*nested, path + ".", obstacle, depth + 1);
        } else if (is_pointer && path.find("->") == std::string::npos) {
            // Should it be an operand, its elements travel too.
            if (const clang::RecordDecl* element = record_of(type->getPointeeType())) {
                add_members(*element, path + "->", obstacle, depth + 1);
            }
        }
    }

    const clang::ASTContext& context_;
    json::Array fields_;
};

clang::QualType elements_of_container(clang::QualType type) {
    if (const auto* written = type->getAs<clang::TemplateSpecializationType>();
        written && !written->isTypeAlias()) {
        return written->template_arguments()[0].getAsType();
    }
    const auto* instance =
        llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
    return instance != nullptr ? instance->getTemplateArgs()[0].getAsType() : clang::QualType();
}

}  // namespace

json::Array fields_of(const clang::ParmVarDecl& parameter, bool is_operand) {
    clang::QualType type = parameter.getType().getNonReferenceType();
    if (is_container(type)) {
        type = elements_of_container(type);
    } else if (is_operand && type->isPointerType()) {
        type = parameter.getASTContext().getBaseElementType(type->getPointeeType());
    }
    return type.isNull() || parameter.isInvalidDecl() ? json::Array()
                                                      : Lister(parameter.getASTContext()).list(type);
}

bool is_container(clang::QualType type) {
    const auto* dependent = type->getAs<clang::TemplateSpecializationType>();
    const clang::NamedDecl* named = type->getAsCXXRecordDecl();
    named =
        named == nullptr && dependent != nullptr ? dependent->getTemplateName().getAsTemplateDecl() : named;
    return named != nullptr &&
           llvm::is_contained({"tutti::Vector", "tutti::Matrix", "tutti::Scalar"}, written_name(*named));
}

std::string spelt(clang::QualType type, const clang::ASTContext& context) {
    // Reached through `typedef struct {...} S, *P;`, it would be printed as "struct S", which is another
    // type.
    if (const clang::TagDecl* tag = type->getAsTagDecl(); tag != nullptr &&
                                                          tag->getTypedefNameForAnonDecl() != nullptr &&
                                                          type->getAs<clang::TypedefType>() == nullptr) {
        type = context.getQualifiedType(context.getTypedefType(tag->getTypedefNameForAnonDecl()),
                                        type.getQualifiers());
    }
    clang::PrintingPolicy policy = context.getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    return json::fixUTF8(context.getLangOpts().CPlusPlus
                             ? clang::TypeName::getFullyQualifiedName(type, context, policy)
                             : type.getAsString(policy));
}

}  // namespace tutti::tool
