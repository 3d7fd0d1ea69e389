// Lists the functions of one file, and the `#pragma tutti` lines that the preprocessor lets through.

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

#include "clang/fields.hpp"
#include "clang/parsing.hpp"

namespace tutti::tool {
namespace {

struct SeenPragma {
    unsigned offset = 0;
    std::map<std::string, std::string> constants = {};
    std::vector<const clang::IdentifierInfo*> other_names = {};
};

class PragmaListener : public clang::PragmaHandler {
public:
    explicit PragmaListener(std::vector<SeenPragma>& seen) : clang::PragmaHandler("tutti"), seen_(seen) {}

    void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer introducer,
                      clang::Token& /*first*/) override {
        const clang::SourceManager& sources = preprocessor.getSourceManager();
        const clang::SourceLocation place = sources.getExpansionLoc(introducer.Loc);
        SeenPragma pragma{sources.getFileOffset(place)};
        clang::Token token;
        for (preprocessor.LexUnexpandedToken(token); !token.is(clang::tok::eod);
             preprocessor.LexUnexpandedToken(token)) {
            look_up(token, preprocessor, pragma);
        }
        if (sources.isWrittenInMainFile(place)) {
            seen_.push_back(std::move(pragma));
        }
    }

private:
    static void look_up(const clang::Token& token, clang::Preprocessor& preprocessor, SeenPragma& pragma) {
        const clang::IdentifierInfo* name =
            token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr;
        const clang::MacroInfo* macro = name != nullptr ? preprocessor.getMacroInfo(name) : nullptr;
        if (name != nullptr && macro == nullptr) {
            pragma.other_names.push_back(name);
        }
        if (macro == nullptr || !macro->isObjectLike() ||
            !pragma.constants.try_emplace(name->getName().str()).second) {
            return;
        }
        for (const clang::Token& part : macro->tokens()) {
            std::string& text = pragma.constants[name->getName().str()];
            text.append(!text.empty() && part.hasLeadingSpace() ? " " : "")
                .append(preprocessor.getSpelling(part));
            look_up(part, preprocessor, pragma);
        }
    }

    std::vector<SeenPragma>& seen_;
};

// Wrappers are made from the answer, so there may be none yet.
class ForgivingWrappers : public clang::PPCallbacks {
public:
    bool FileNotFound(llvm::StringRef name) override { return name.contains("_wrapper."); }
};

class Outliner : public clang::ASTConsumer {
public:
    Outliner(std::vector<SeenPragma>& pragmas, json::Object& answer) : pragmas_(pragmas), answer_(answer) {}

    void HandleTranslationUnit(clang::ASTContext& context) override {
        context_ = &context;
        collect(*context.getTranslationUnitDecl());
        json::Array functions;
        for (const auto& [offset, function] : functions_) {
            functions.push_back(describe(*function));
        }
        json::Array pragmas;
        for (SeenPragma& pragma : pragmas_) {
            const auto next = functions_.lower_bound(pragma.offset);
            json::Object constants;
            for (const auto& [name, text] : pragma.constants) {
                constants[json::fixUTF8(name)] = json::fixUTF8(text);
            }
            for (const clang::IdentifierInfo* name : pragma.other_names) {
                if (const std::string value = next == functions_.end() ? "" : value_of(*name, *next->second);
                    !value.empty()) {
                    constants[name->getName().str()] = value;
                }
            }
            pragmas.push_back(json::Object{{"offset", pragma.offset}, {"constants", std::move(constants)}});
        }
        answer_["functions"] = std::move(functions);
        answer_["pragmas"] = std::move(pragmas);
    }

private:
    unsigned offset_of(const clang::Decl& declaration) const {
        const clang::SourceManager& sources = context_->getSourceManager();
        return sources.getFileOffset(sources.getExpansionLoc(declaration.getLocation()));
    }

    void collect(const clang::DeclContext& scope) {
        const clang::SourceManager& sources = context_->getSourceManager();
        for (const clang::Decl* declaration : scope.decls()) {
            if (declaration->isImplicit() ||
                !sources.isWrittenInMainFile(sources.getExpansionLoc(declaration->getLocation()))) {
                continue;
            }
            if (const clang::FunctionDecl* function = declaration->getAsFunction()) {
                functions_.emplace(offset_of(*function), function);
            } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(
                           declaration)) {
                collect(*llvm::cast<clang::DeclContext>(declaration));
            }
        }
    }

    // Of the constant that the name means where the function is declared; empty if it means something else.
    std::string value_of(const clang::IdentifierInfo& name, const clang::FunctionDecl& function) const {
        for (const clang::DeclContext* scope = function.getDeclContext(); scope != nullptr;
             scope = scope->getParent()) {
            const clang::DeclContext::lookup_result found = scope->getRedeclContext()->lookup(&name);
            if (found.empty()) {
                continue;
            }
            if (const auto* enumerator = llvm::dyn_cast<clang::EnumConstantDecl>(found.front())) {
                return "(" + llvm::toString(enumerator->getInitVal(), 10) + ")";
            }
            const auto* variable = llvm::dyn_cast<clang::VarDecl>(found.front());
            const bool is_constant = variable != nullptr && variable->getType().isConstQualified() &&
                                     !variable->isInvalidDecl() && variable->hasInit() &&
                                     !variable->getInit()->isValueDependent();
            const clang::APValue* value = is_constant ? variable->evaluateValue() : nullptr;
            llvm::SmallString<32> digits;
            if (value != nullptr && value->isInt()) {
                value->getInt().toString(digits);
            } else if (value != nullptr && value->isFloat()) {
                value->getFloat().toString(digits, 0, 0);
            }
            return digits.empty() ? "" : ("(" + digits + ")").str();
        }
        return {};
    }

    std::string spelt(clang::QualType type) const { return tool::spelt(type, *context_); }

    static bool names_a_global(const clang::Stmt* size) {
        const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(size);
        return name != nullptr ? !llvm::isa<clang::ParmVarDecl>(name->getDecl()) &&
                                     !name->isEvaluatable(name->getDecl()->getASTContext())
                               : llvm::any_of(size->children(), names_a_global);
    }

    static bool names_a_declaration(const clang::Stmt* size) {
        return llvm::isa<clang::DeclRefExpr, clang::UnaryExprOrTypeTraitExpr>(size) ||
               llvm::any_of(size->children(), names_a_declaration);
    }

    static const char* obstacle_of_rows(clang::QualType type, const clang::ASTContext& context) {
        for (; type->isArrayType(); type = context.getAsArrayType(type)->getElementType()) {
            const clang::VariableArrayType* row = context.getAsVariableArrayType(type);
            if (row != nullptr && context.getLangOpts().CPlusPlus) {
                return "only C has rows of variable length; pass a pointer to the first element";
            }
            if (type->isDependentType()) {
                return "a template cannot take an array of arrays; pass a pointer to the first element";
            }
            if (row != nullptr ? row->getSizeExpr() == nullptr || names_a_global(row->getSizeExpr())
                               : type->isIncompleteArrayType()) {
                return "the length of these rows is unknown to a variant; give it by a constant or a "
                       "parameter";
            }
        }
        return type->isPointerType() ? "pointers in an array would mean nothing on a device; hold indices"
                                     : "";
    }

    std::string text_of(const clang::Expr& expression) const {
        const clang::SourceManager& sources = context_->getSourceManager();
        return clang::Lexer::getSourceText(clang::CharSourceRange::getTokenRange(expression.getSourceRange()),
                                           sources, context_->getLangOpts())
            .str();
    }

    // The lengths of an array of arrays, as they are written. One is empty where a pointer or a typedef
    // stands, or where glue outside the function's namespace might not know a name in it.
    std::vector<std::string> lengths_in(const clang::ParmVarDecl& parameter) const {
        std::vector<std::string> lengths;
        const clang::TypeSourceInfo* written = parameter.getTypeSourceInfo();
        for (clang::TypeLoc type = written != nullptr ? written->getTypeLoc() : clang::TypeLoc(); type;
             type = type.getNextTypeLoc()) {
            if (const auto array = type.getAs<clang::ArrayTypeLoc>()) {
                const clang::Expr* size = array.getSizeExpr();
                const bool is_known =
                    size != nullptr &&
                    (lengths.empty() || !names_a_declaration(size) ||
                     parameter.getDeclContext()->getEnclosingNamespaceContext()->isTranslationUnit());
                lengths.push_back(is_known ? text_of(*size) : "");
            } else if (type.getAs<clang::PointerTypeLoc>()) {
                lengths.emplace_back();
            }
        }
        return lengths;
    }

    // As in "const float (*)[M][N]". A macro keeps its name, since make may be given another value for it.
    std::string pointer_to(clang::QualType type, const std::vector<std::string>& lengths) const {
        std::string rows;
        for (std::size_t level = 1; type->isArrayType(); ++level) {
            const clang::ConstantArrayType* fixed = context_->getAsConstantArrayType(type);
            const clang::VariableArrayType* variable = context_->getAsVariableArrayType(type);
            std::string length = level < lengths.size() ? lengths[level] : "";
            if (length.empty() && fixed != nullptr) {
                length = std::to_string(fixed->getZExtSize());
            } else if (length.empty() && variable != nullptr && variable->getSizeExpr() != nullptr) {
                llvm::raw_string_ostream stream(length);
                variable->getSizeExpr()->printPretty(stream, nullptr, context_->getPrintingPolicy());
            }
            rows += "[" + length + "]";
            type = context_->getAsArrayType(type)->getElementType();
        }
        return spelt(type) + (rows.empty() ? "*" : " (*)" + json::fixUTF8(rows));
    }

    static const char* obstacle_of(const clang::ParmVarDecl& parameter) {
        const clang::QualType type = parameter.getType();
        const clang::QualType element =
            type->isPointerType() ? type->getPointeeType() : type.getNonReferenceType();
        if (parameter.getIdentifier() == nullptr) {
            return "this parameter has no name; give it one";
        }
        if (element.isVolatileQualified()) {
            return "volatile memory cannot be copied to a device; remove the qualifier";
        }
        if (is_container(element)) {
            return type->isLValueReferenceType() ? "" : "a container is passed by reference; write '&'";
        }
        if (type->isReferenceType() && (type->isRValueReferenceType() || !element.isConstQualified())) {
            return "a reference can only be a constant value; write 'const T&', or 'T*' for a result";
        }
        if (!type->isPointerType()) {
            return "";
        }
        if (element->isPointerType()) {
            return "a pointer to pointers cannot be copied to a device; pass one flat array";
        }
        if (element->isFunctionType()) {
            return "a pointer to a function would mean nothing on a device; pass an enum that chooses one";
        }
        if (element->isArrayType()) {
            return obstacle_of_rows(element, parameter.getASTContext());
        }
        const bool is_opaque = element->isRecordType() && element->isIncompleteType() &&
                               !llvm::isa<clang::ClassTemplateSpecializationDecl>(element->getAsRecordDecl());
        return is_opaque ? "this type is only declared, so it cannot be copied; include its definition" : "";
    }

    json::Object describe(const clang::ParmVarDecl& parameter) const {
        const clang::QualType type = parameter.getType();
        const clang::QualType referred = type.getNonReferenceType();
        const std::vector<std::string> lengths = lengths_in(parameter);
        const std::string text = type->isPointerType() ? pointer_to(type->getPointeeType(), lengths)
                                 : is_container(referred) && !referred->isDependentType()
                                     ? spelt(referred.getCanonicalType())
                                 : type->isReferenceType() ? spelt(referred) + "&"
                                                           : spelt(type.getUnqualifiedType());
        return json::Object{{"name", json::fixUTF8(parameter.getName())},
                            {"offset", offset_of(parameter)},
                            {"type", text},
                            {"length", json::fixUTF8(lengths.empty() ? "" : lengths[0])},
                            {"obstacle", obstacle_of(parameter)},
                            {"fields", fields_of(parameter, true)}};
    }

    static const char* obstacle_of(const clang::FunctionDecl& function) {
        const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
        const auto is_plain_type = [](const clang::NamedDecl* each) {
            return llvm::isa<clang::TemplateTypeParmDecl>(each) && !each->isParameterPack() &&
                   !each->isImplicit();
        };
        return llvm::isa<clang::CXXMethodDecl>(function) || function.getIdentifier() == nullptr
                   ? "is a member or an operator; annotate a plain function, which this can call"
               : function.hasAttr<clang::CUDAGlobalAttr>()
                   ? "is a kernel; annotate the host function that launches it"
               : function.isVariadic() ? "takes any number of arguments; give it a fixed list"
               : function.isFunctionTemplateSpecialization() ? "is a specialisation; annotate its template"
               : pattern != nullptr && !llvm::all_of(*pattern->getTemplateParameters(), is_plain_type)
                   ? "has a template parameter that is not a named type; pass a value as an argument, or "
                     "tune it"
                   : "";
    }

    static const char* interface_obstacle_of(const clang::FunctionDecl& function) {
        const bool is_in_a_source = function.getASTContext().getLangOpts().IsHeaderFile == 0;
        for (const clang::DeclContext* scope = function.getDeclContext(); scope != nullptr;
             scope = scope->getParent()) {
            if (scope->isInlineNamespace() || function.isInAnonymousNamespace()) {
                return "is in an anonymous or inline namespace, where Tutti cannot define it; move it out";
            }
        }
        return function.isInlined() || (function.isStatic() && !is_in_a_source)
                   ? "is inline or static, but Tutti defines an interface once for all callers; remove that "
                     "word"
               : function.getReturnType()->isUndeducedType() || function.getReturnType()->isReferenceType()
                   ? "must name the value that it returns; write a type that is no reference"
                   : "";
    }

    json::Object describe(const clang::FunctionDecl& function) const {
        json::Array parameters;
        for (const clang::ParmVarDecl* parameter : function.parameters()) {
            parameters.push_back(describe(*parameter));
        }
        json::Array types;
        if (const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate()) {
            for (const clang::NamedDecl* type : *pattern->getTemplateParameters()) {
                types.push_back(json::fixUTF8(type->getNameAsString()));
            }
        }
        return json::Object{{"name", written_name(function)},
                            {"offset", offset_of(function)},
                            {"returns", spelt(function.getReturnType())},
                            {"template_types", std::move(types)},
                            {"parameters", std::move(parameters)},
                            {"obstacle", obstacle_of(function)},
                            {"interface_obstacle", interface_obstacle_of(function)},
                            {"is_definition", function.isThisDeclarationADefinition()},
                            {"is_valid", !function.isInvalidDecl()},
                            {"has_c_linkage", function.isExternC()},
                            {"is_noexcept", clang::isNoexceptExceptionSpec(function.getExceptionSpecType())}};
    }

    std::vector<SeenPragma>& pragmas_;
    json::Object& answer_;
    clang::ASTContext* context_ = nullptr;
    std::map<unsigned, const clang::FunctionDecl*> functions_;
};

}  // namespace

json::Object outline(const request::Unit& unit, const FileSystem& disk) {
    json::Object answer{{"functions", json::Array()}, {"pragmas", json::Array()}};
    std::vector<SeenPragma> pragmas;
    Faults faults;
    parse(unit, disk, faults, [&](clang::Preprocessor& preprocessor) {
        // The preprocessor owns its handlers.
        preprocessor.AddPragmaHandler(new PragmaListener(pragmas));
        preprocessor.addPPCallbacks(std::make_unique<ForgivingWrappers>());
        return std::make_unique<Outliner>(pragmas, answer);
    });
    answer["errors"] = std::move(faults.errors);
    answer["is_cut_short"] = faults.is_cut_short;
    return answer;
}

}  // namespace tutti::tool
