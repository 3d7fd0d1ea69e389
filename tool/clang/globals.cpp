#include "clang/globals.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace tutti::tool {
namespace {

using llvm::dyn_cast;
using Records = llvm::SmallPtrSet<const clang::RecordDecl*, 16>;

bool holds_results(clang::QualType type, Records& seen);

// The nodes of a map or a list hide their type, which only the template's arguments show.
bool has_results_among_parts(const clang::CXXRecordDecl& record, Records& seen) {
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
    const auto is_of_results = [&](const clang::TemplateArgument& argument) {
        return argument.getKind() == clang::TemplateArgument::Type &&
               holds_results(argument.getAsType(), seen);
    };
    return (instance != nullptr && llvm::any_of(instance->getTemplateArgs().asArray(), is_of_results)) ||
           llvm::any_of(record.bases(),
                        [&](const auto& base) { return holds_results(base.getType(), seen); });
}

// Whether the type has, or points to, more than counters, flags, handles and strings.
bool holds_results(clang::QualType type, Records& seen) {
    if (type->isPointerType() && type->getPointeeType().isConstQualified()) {
        return false;
    }
    const clang::Type* element = type->getPointeeOrArrayElementType()->getBaseElementTypeUnsafe();
    if (element->isPointerType()) {
        return holds_results({element, 0}, seen);
    }
    if (element->isArithmeticType()) {
        const bool is_one_of_many = type->isPointerType() || type->isArrayType();
        return element->isFloatingType() || (is_one_of_many && !element->isCharType());
    }
    const clang::RecordDecl* record = element->getAsRecordDecl();
    record = record != nullptr ? record->getDefinition() : nullptr;
    if (record == nullptr || !seen.insert(record).second) {
        return false;
    }
    const auto* with_bases = dyn_cast<clang::CXXRecordDecl>(record);
    return llvm::any_of(record->fields(),
                        [&](const auto* field) { return holds_results(field->getType(), seen); }) ||
           (with_bases != nullptr && has_results_among_parts(*with_bases, seen));
}

bool holds_results(clang::QualType type) {
    Records seen;
    return holds_results(type, seen);
}

// What an element, a member or an address is taken from; null for any other expression.
const clang::Expr* whole_of(const clang::Expr& part) {
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&part)) {
        return element->getBase();
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(&part)) {
        return member->getBase();
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&part)) {
        return unary->getSubExpr();
    }
    if (const auto* sum = dyn_cast<clang::BinaryOperator>(&part); sum && sum->isAdditiveOp()) {
        return sum->getLHS();
    }
    if (const auto* method = dyn_cast<clang::CXXMemberCallExpr>(&part)) {
        return method->getImplicitObjectArgument();
    }
    const auto* sign = dyn_cast<clang::CXXOperatorCallExpr>(&part);
    return sign != nullptr && sign->getNumArgs() > 0 ? sign->getArg(0) : nullptr;
}

// The program's global that a place or an address lies in, unless that is a mere counter, flag or string.
const clang::VarDecl* global_under(const clang::Expr* place, bool holds_data = false) {
    const clang::Type* outermost = place->IgnoreParenCasts()->getType()->getPointeeOrArrayElementType();
    holds_data = holds_data || (outermost->isRecordType() && holds_results({outermost, 0}));
    for (; place != nullptr; place = whole_of(*place)) {
        place = place->IgnoreParenCasts();
        const clang::QualType type = place->getType();
        holds_data = holds_data || type->isFloatingType() || type->isArrayType() ||
                     (type->isPointerType() && place->isLValue() && !type->getPointeeType()->isCharType()) ||
                     llvm::isa<clang::CallExpr>(place);
        if (const auto* choice = dyn_cast<clang::ConditionalOperator>(place)) {
            const clang::VarDecl* first = global_under(choice->getTrueExpr(), holds_data);
            return first != nullptr ? first : global_under(choice->getFalseExpr(), holds_data);
        }
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(place)) {
            const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
            const bool is_shared =
                variable != nullptr && variable->isFileVarDecl() &&
                variable->getTLSKind() == clang::VarDecl::TLS_None &&
                !variable->getASTContext().getSourceManager().isInSystemHeader(variable->getLocation());
            return is_shared && holds_data ? variable : nullptr;
        }
    }
    return nullptr;
}

// Whoever is given such an address, or a container's iterator, may write there.
const clang::VarDecl* global_pointed_to_by(const clang::Expr& value) {
    const auto* call = dyn_cast<clang::CXXMemberCallExpr>(value.IgnoreUnlessSpelledInSource());
    const clang::CXXMethodDecl* method = call != nullptr ? call->getMethodDecl() : nullptr;
    if (method != nullptr && !method->isConst() && method->getNameAsString().ends_with("begin")) {
        return holds_results(call->getObjectType()) ? global_under(call) : nullptr;
    }
    if (!value.getType()->isPointerType() || value.getType()->getPointeeType().isConstQualified()) {
        return nullptr;
    }
    return holds_results(value.IgnoreParenCasts()->getType()) ? global_under(&value) : nullptr;
}

// Clang has put a cast around whatever is copied, or bound to a reference to const.
const clang::VarDecl* global_lent_by(const clang::Expr* given) {
    if (given == nullptr || given->isTypeDependent()) {
        return nullptr;
    }
    const clang::QualType type = given->getType();
    if (!given->isLValue() || type->isPointerType()) {
        return global_pointed_to_by(*given);
    }
    const bool is_writable = !type.isConstQualified() && (type->isArithmeticType() || holds_results(type));
    return is_writable ? global_under(given) : nullptr;
}

// What only looks, as operator[] does, comes as a pair of which one is const.
bool may_change_its_object(const clang::CXXMethodDecl& method) {
    return llvm::none_of(method.getParent()->lookup(method.getDeclName()), [](const clang::NamedDecl* each) {
        const auto* namesake = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(each->getAsFunction());
        return namesake != nullptr && (namesake->isConst() || namesake->isStatic());
    });
}

// `T&&` takes a variable by a plain reference, whatever it does with it.
bool is_forwarded(const clang::FunctionDecl* callee, std::size_t index) {
    const clang::ParmVarDecl* parameter = callee != nullptr && index < callee->getNumParams()
                                              ? callee->getParamDecl(static_cast<unsigned>(index))
                                              : nullptr;
    const auto* reference =
        parameter != nullptr ? parameter->getType()->getAs<clang::ReferenceType>() : nullptr;
    return reference != nullptr && !reference->isSpelledAsLValue() &&
           !reference->getPointeeType()->isArrayType();
}

const clang::VarDecl* global_among(llvm::ArrayRef<const clang::Expr*> arguments,
                                   const clang::FunctionDecl* callee) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const clang::VarDecl* found =
            is_forwarded(callee, i) ? global_pointed_to_by(*arguments[i]) : global_lent_by(arguments[i]);
        if (found != nullptr) {
            return found;
        }
    }
    return nullptr;
}

const clang::VarDecl* global_given_in(const clang::CallExpr& call) {
    llvm::ArrayRef<const clang::Expr*> arguments(call.getArgs(), call.getNumArgs());
    const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call.getDirectCallee());
    const clang::Expr* object = nullptr;
    if (const auto* member = dyn_cast<clang::CXXMemberCallExpr>(&call)) {
        object = member->getImplicitObjectArgument();
    } else if (method != nullptr && llvm::isa<clang::CXXOperatorCallExpr>(call)) {
        object = arguments.front();
        arguments = arguments.drop_front();
    }
    const clang::VarDecl* found =
        method != nullptr && may_change_its_object(*method) ? global_lent_by(object) : nullptr;
    return found != nullptr ? found : global_among(arguments, call.getDirectCallee());
}

const clang::VarDecl* global_kept_in(const clang::DeclStmt& statement) {
    for (const clang::Decl* declared : statement.decls()) {
        // A range's own variable would make every loop over a global a write.
        const auto* variable = dyn_cast<clang::VarDecl>(declared);
        if (const clang::VarDecl* found = variable != nullptr && !variable->isImplicit()
                                              ? global_lent_by(variable->getInit())
                                              : nullptr) {
            return found;
        }
    }
    return nullptr;
}

}  // namespace

const clang::NamedDecl* global_written_in(const clang::Stmt& statement) {
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&statement);
        binary && binary->isAssignmentOp()) {
        const clang::VarDecl* found = global_under(binary->getLHS());
        return found != nullptr ? found : global_pointed_to_by(*binary->getRHS());
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&statement)) {
        return unary->isIncrementDecrementOp() ? global_under(unary->getSubExpr()) : nullptr;
    }
    if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
        return global_given_in(*call);
    }
    if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&statement)) {
        return global_among({made->getArgs(), made->getNumArgs()}, made->getConstructor());
    }
    if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&statement)) {
        const clang::QualType item = loop->getLoopVariable()->getType();
        const bool is_writable = item->isReferenceType() && !item.getNonReferenceType().isConstQualified();
        return is_writable ? global_lent_by(loop->getRangeInit()) : nullptr;
    }
    if (const auto* declaration = dyn_cast<clang::DeclStmt>(&statement)) {
        return global_kept_in(*declaration);
    }
    const auto* result = dyn_cast<clang::ReturnStmt>(&statement);
    return result != nullptr ? global_lent_by(result->getRetValue()) : nullptr;
}

}  // namespace tutti::tool
