#include "clang/regions/idioms.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>

#include "clang/parsing.hpp"

namespace tutti::tool {
namespace {

using namespace clang;

bool is_manipulator(const CallExpr* call) {
    const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return callee != nullptr &&
           llvm::is_contained({"std::setw", "std::setprecision", "std::setfill"}, written_name(*callee));
}

}  // namespace

const Expr* bare(const Expr* expression) {
    const Expr* inner = expression->IgnoreImplicit()->IgnoreParens();
    const auto* conversion = dyn_cast<CXXConstructExpr>(inner);
    if (conversion != nullptr &&
        written_name(*conversion->getConstructor()->getParent()) == "tutti::Operand") {
        inner = conversion->getArg(0);
    }
    return inner == expression ? inner : bare(inner);
}

const VarDecl* variable_of(const Expr* expression) {
    const auto* name = dyn_cast<DeclRefExpr>(bare(expression));
    return name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

bool is_std_vector(QualType type) {
    const CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return record != nullptr && written_name(*record) == "std::vector";
}

const Expr* vector_in(const Expr* expression, llvm::StringRef member) {
    const Expr* object = nullptr;
    if (const auto* element = dyn_cast<CXXOperatorCallExpr>(expression)) {
        object = member == "[]" && element->getOperator() == OO_Subscript && element->isGLValue()
                     ? element->getArg(0)
                     : nullptr;
    } else if (const auto* call = dyn_cast<CXXMemberCallExpr>(expression);
               call != nullptr && call->getMethodDecl() != nullptr) {
        object =
            call->getMethodDecl()->getNameAsString() == member ? call->getImplicitObjectArgument() : nullptr;
    }
    return object != nullptr && is_std_vector(object->getType()) ? object : nullptr;
}

bool is_standard_stream(const Expr* stream) {
    const auto* earlier = dyn_cast<CXXOperatorCallExpr>(bare(stream));
    if (earlier != nullptr && earlier->getOperator() == OO_LessLess) {
        return is_standard_stream(earlier->getArg(0));
    }
    const VarDecl* variable = variable_of(stream);
    return variable != nullptr &&
           llvm::is_contained({"std::cout", "std::cerr", "std::clog"}, written_name(*variable));
}

bool prints_no_array(const Expr* argument) {
    const QualType type = argument->getType();
    const Expr* value = bare(argument);
    if (const auto* choice = dyn_cast<ConditionalOperator>(value)) {
        return prints_no_array(choice->getTrueExpr()) && prints_no_array(choice->getFalseExpr());
    }
    return type->isArithmeticType() || is_manipulator(dyn_cast<CallExpr>(value)) ||
           isa<StringLiteral, PredefinedExpr>(value) || type.getAsString() == "FILE *" ||
           (value->getType()->isFunctionType() && isa<DeclRefExpr>(value) &&
            cast<DeclRefExpr>(value)->getDecl()->isInStdNamespace());
}

bool surely_runs(const ForStmt& loop, const ASTContext& context) {
    const auto* start = dyn_cast_or_null<DeclStmt>(loop.getInit());
    const auto* counter =
        start != nullptr && start->isSingleDecl() ? dyn_cast<VarDecl>(start->getSingleDecl()) : nullptr;
    const auto* test = dyn_cast_or_null<BinaryOperator>(loop.getCond());
    Expr::EvalResult first;
    Expr::EvalResult end;
    return counter != nullptr && counter->hasInit() && test != nullptr && test->getOpcode() == BO_LT &&
           variable_of(test->getLHS()) == counter && counter->getInit()->EvaluateAsInt(first, context) &&
           test->getRHS()->EvaluateAsInt(end, context) && first.Val.getInt().isNonNegative() &&
           llvm::APSInt::compareValues(first.Val.getInt(), end.Val.getInt()) < 0;
}

bool is_min_or_max(const CallExpr& call) {
    const FunctionDecl* callee = call.getDirectCallee();
    return callee != nullptr && llvm::is_contained({"std::min", "std::max"}, written_name(*callee)) &&
           call.getNumArgs() == 2 && call.getArg(0)->getType()->isArithmeticType();
}

bool is_harmless(const CallExpr& call, const FunctionDecl& callee) {
    const std::string name = isa<CXXMethodDecl>(callee) ? "" : written_name(callee);
    const auto is_number = [](const Expr* each) { return each->getType()->isArithmeticType(); };
    const Builtin::Context& builtins = callee.getASTContext().BuiltinInfo;
    const unsigned id = callee.getBuiltinID();
    const bool computes = id != 0 && (builtins.isConst(id) || builtins.isConstWithoutErrnoAndExceptions(id) ||
                                      builtins.isConstWithoutExceptions(id));
    const bool prints =
        llvm::is_contained({"printf", "fprintf", "puts", "fputs", "putchar", "fflush"}, name) &&
        !callee.hasBody();
    return (computes && llvm::all_of(call.arguments(), is_number)) || is_min_or_max(call) ||
           is_manipulator(&call) || name == "__assert_fail" || name == "abort" ||
           (prints && llvm::all_of(call.arguments(), prints_no_array));
}

}  // namespace tutti::tool
