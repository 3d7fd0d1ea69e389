#include "clang/side_effects.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

namespace tutti::tool {
namespace {

using llvm::dyn_cast;

bool communicates(const clang::FunctionDecl& function) {
    llvm::StringRef name = function.getIdentifier() != nullptr ? function.getName() : "";
    name.consume_front("P");
    return name.consume_front("MPI_") && function.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
           !llvm::is_contained<std::initializer_list<llvm::StringRef>>(
               {"Wtime", "Wtick", "Abort", "Comm_rank", "Comm_size", "Initialized", "Finalized",
                "Get_processor_name", "Error_string"},
               name);
}

// A function whose address is taken counts as called, since it is there for that.
const clang::FunctionDecl* function_named_by(const clang::Stmt& statement) {
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&statement)) {
        return dyn_cast<clang::FunctionDecl>(name->getDecl());
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(&statement)) {
        return dyn_cast<clang::FunctionDecl>(member->getMemberDecl());
    }
    const auto* made = dyn_cast<clang::CXXConstructExpr>(&statement);
    return made != nullptr ? made->getConstructor() : nullptr;
}

// A serial build may define MPI's functions itself, to do nothing.
const clang::NamedDecl* mpi_function_in(const clang::Stmt& statement) {
    const clang::FunctionDecl* callee = function_named_by(statement);
    return callee != nullptr && !callee->isDefined() && communicates(*callee) ? callee : nullptr;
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
const clang::VarDecl* global_under(const clang::Expr* place) {
    bool holds_data = false;
    for (; place != nullptr; place = whole_of(*place)) {
        place = place->IgnoreParenCasts();
        const clang::QualType type = place->getType();
        holds_data = holds_data || type->isFloatingType() || type->isArrayType() ||
                     (type->isPointerType() && place->isLValue() && !type->getPointeeType()->isCharType()) ||
                     llvm::isa<clang::CallExpr>(place);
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

// Whoever is given such an address may write there. Handles and strings are seldom results.
const clang::VarDecl* global_lent_by(const clang::Expr* address) {
    if (address == nullptr || !address->getType()->isPointerType() ||
        address->getType()->getPointeeType().isConstQualified()) {
        return nullptr;
    }
    const clang::Type* own = address->IgnoreParenCasts()->getType().getTypePtr();
    const clang::Type* element = own->getPointeeOrArrayElementType()->getBaseElementTypeUnsafe();
    const bool is_data = !element->isCharType() && (element->isArithmeticType() || own->isArrayType());
    return is_data ? global_under(address) : nullptr;
}

const clang::NamedDecl* global_written_in(const clang::Stmt& statement) {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&statement);
    const auto* unary = dyn_cast<clang::UnaryOperator>(&statement);
    const clang::VarDecl* found = nullptr;
    if (binary != nullptr && binary->isAssignmentOp()) {
        found = global_under(binary->getLHS());
        found = found != nullptr ? found : global_lent_by(binary->getRHS());
    } else if (unary != nullptr && unary->isIncrementDecrementOp()) {
        found = global_under(unary->getSubExpr());
    } else if (llvm::isa<clang::CallExpr, clang::DeclStmt>(statement)) {
        for (const clang::Stmt* given : statement.children()) {
            found = found != nullptr ? found : global_lent_by(llvm::dyn_cast_or_null<clang::Expr>(given));
        }
    }
    return found;
}

/// Gives what a statement itself must not touch, or null.
using Culprit = const clang::NamedDecl* (*)(const clang::Stmt&);

class Search {
public:
    Search(const clang::ASTContext& context, const IsReadable& is_readable, Culprit culprit_in)
        : context_(context), is_readable_(is_readable), culprit_in_(culprit_in) {}

    bool finds_in(const clang::FunctionDecl& function) {
        if (!is_readable_(function) || !seen_.insert(&function).second) {
            return false;
        }
        const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
        const auto starts_with_one = [&](const auto* start) { return finds_in(start->getInit()); };
        return (constructor != nullptr && llvm::any_of(constructor->inits(), starts_with_one)) ||
               finds_in(function.getBody());
    }

    std::vector<Misuse::Call> calls;

private:
    bool finds_in(const clang::Stmt* statement) {
        if (statement == nullptr ||
            llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr>(statement)) {
            return false;
        }
        if (const auto* choice = dyn_cast<clang::IfStmt>(statement); choice && choice->getCond() != nullptr) {
            const clang::Expr& condition = *choice->getCond();
            if (bool holds = false;
                !condition.isValueDependent() && condition.EvaluateAsBooleanCondition(holds, context_)) {
                return finds_in(choice->getInit()) || finds_in(&condition) ||
                       finds_in(holds ? choice->getThen() : choice->getElse());
            }
        }
        if (const clang::NamedDecl* culprit = culprit_in_(*statement)) {
            calls.push_back({culprit->getNameAsString(), statement->getBeginLoc()});
            return true;
        }
        const clang::FunctionDecl* callee = function_named_by(*statement);
        const auto* constructor = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(callee);
        return finds_through(callee, *statement) ||
               (constructor != nullptr &&
                finds_through(constructor->getParent()->getDestructor(), *statement)) ||
               llvm::any_of(statement->children(), [&](const clang::Stmt* child) { return finds_in(child); });
    }

    bool finds_through(const clang::FunctionDecl* callee, const clang::Stmt& call) {
        if (callee == nullptr) {
            return false;
        }
        calls.push_back({callee->getNameAsString(), call.getBeginLoc()});
        if (const clang::FunctionDecl* definition = callee->getDefinition();
            definition && finds_in(*definition)) {
            return true;
        }
        calls.pop_back();
        return false;
    }

    const clang::ASTContext& context_;
    const IsReadable& is_readable_;
    Culprit culprit_in_;
    llvm::DenseSet<const clang::FunctionDecl*> seen_;
};

std::vector<Misuse::Call> way_to(Culprit culprit_in, const clang::FunctionDecl& variant,
                                 const IsReadable& is_readable) {
    Search search(variant.getASTContext(), is_readable, culprit_in);
    const clang::FunctionTemplateDecl* pattern = variant.getDescribedFunctionTemplate();
    const auto has_one = [&](const clang::FunctionDecl* function) { return search.finds_in(*function); };
    const bool is_found =
        has_one(&variant) || (pattern != nullptr && llvm::any_of(pattern->specializations(), has_one));
    return is_found ? search.calls : std::vector<Misuse::Call>();
}

}  // namespace

std::vector<Misuse::Call> find_mpi_call(const clang::FunctionDecl& variant, const IsReadable& is_readable) {
    return way_to(mpi_function_in, variant, is_readable);
}

std::vector<Misuse::Call> find_global_write(const clang::FunctionDecl& variant,
                                            const IsReadable& is_readable) {
    return way_to(global_written_in, variant, is_readable);
}

}  // namespace tutti::tool
