#include "clang/side_effects.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include "clang/globals.hpp"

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
