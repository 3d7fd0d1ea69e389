// Clang's expressions to values. A variable counts only if nothing can change it behind our back.
// Only misuse.cpp includes this: each source that includes LibTooling is slow to compile.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include <array>
#include <map>

#include "clang/value.hpp"

namespace tutti::tool {

/// What a piece of code does to a variable, from the least to the most.
enum class Change { none, stepped, any };
using Changes = llvm::DenseMap<const clang::Decl*, Change>;

inline const clang::VarDecl* variable_in(const clang::Expr* expression) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expression->IgnoreParenImpCasts());
    return name == nullptr ? nullptr : llvm::dyn_cast<clang::VarDecl>(name->getDecl());
}

/// `use` is what would become of the statement if it named a variable. Any use but reading it or stepping it
/// may let it escape.
inline void find_changes(const clang::Stmt* statement, Changes& changes, Change use = Change::any) {
    if (statement == nullptr) {
        return;
    }
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(statement)) {
        Change& change = changes[name->getDecl()];
        change = std::max(change, name->getType().isConstQualified() ? Change::none : use);
        return;
    }
    if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(statement)) {
        find_changes(lambda->getBody(), changes);
        for (const auto [capture, start] : llvm::zip(lambda->captures(), lambda->capture_inits())) {
            find_changes(lambda->isInitCapture(&capture) ? start : nullptr, changes);
        }
        return;
    }
    const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(statement);
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(statement);
    const auto* update = llvm::dyn_cast<clang::CompoundAssignOperator>(statement);
    if (llvm::isa<clang::UnaryExprOrTypeTraitExpr>(statement) ||
        (cast != nullptr &&
         (cast->getCastKind() == clang::CK_LValueToRValue || cast->getType().isConstQualified()))) {
        use = Change::none;
    } else if (update != nullptr || (unary != nullptr && unary->isIncrementDecrementOp())) {
        use = Change::stepped;
    } else if (!llvm::isa<clang::ParenExpr, clang::MemberExpr>(statement)) {
        use = Change::any;
    }
    for (const clang::Stmt* child : statement->children()) {
        find_changes(child, changes, use);
    }
}

/// The name of the member function of one of Tutti's containers or views that is called, or an empty one.
inline std::string container_method(const clang::CallExpr& call) {
    const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call.getDirectCallee());
    return method != nullptr && method->getQualifiedNameAsString().starts_with("tutti::")
               ? method->getNameAsString()
               : "";
}

class Evaluator {
public:
    using Kind = Value::Kind;

    explicit Evaluator(const clang::ASTContext& context) : context_(context) {}

    /// A reference to part of an operand is kept as the address of that part.
    llvm::DenseMap<const clang::Decl*, Value> variables;
    /// By the name of one of CUDA's index variables, its x, y and z in the kernel being followed.
    llvm::StringMap<std::array<Value, 3>> launch;

    /// The members that are operands, by their struct's index and their path.
    std::map<std::pair<unsigned, std::string>, unsigned> members;

    /// Where an lvalue lies, if in an operand, or in a struct whose members are.
    Value address_of(const clang::Expr* expression) const {
        expression = bare(expression);
        Value address;
        if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(expression)) {
            address = apply("+", value_of(element->getBase()), value_of(element->getIdx()));
        } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(expression)) {
            address = unary->getOpcode() == clang::UO_Deref ? value_of(unary->getSubExpr()) : Value();
        } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression)) {
            const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
            if (field != nullptr && !field->getType()->isReferenceType()) {
                address = member->isArrow() ? value_of(member->getBase()) : address_of(member->getBase());
                address.is_within_element = true;
                address.path += field->isAnonymousStructOrUnion() ? "" : "." + field->getNameAsString();
            }
        } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(expression)) {
            const bool is_same_object = cast->getCastKind() == clang::CK_NoOp ||
                                        cast->getCastKind() == clang::CK_DerivedToBase ||
                                        cast->getCastKind() == clang::CK_UncheckedDerivedToBase;
            address = is_same_object ? address_of(cast->getSubExpr()) : Value();
        } else if (const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(expression)) {
            const std::string method = container_method(*call);
            address =
                method == "operator[]" || method == "operator()" ? address_of(call->getArg(0)) : Value();
        } else if (const clang::VarDecl* variable = variable_in(expression)) {
            const bool is_alias =
                variable->getType()->isReferenceType() || variable->getType()->isRecordType();
            address = is_alias ? variables.lookup(variable) : Value();
        }
        return address.operand ? address : Value();
    }

    Value value_of(const clang::Expr* expression) const {
        expression = bare(expression);
        if (expression->isValueDependent() || expression->containsErrors()) {
            return {};
        }
        if (clang::Expr::EvalResult result; expression->getType()->isIntegralOrEnumerationType() &&
                                            expression->EvaluateAsInt(result, context_)) {
            const std::optional<std::int64_t> number = result.Val.getInt().tryExtValue();
            return number ? Value::constant(*number) : Value();
        }
        if (const Value address = expression->isGLValue() ? address_of(expression) : Value();
            address.operand) {
            const auto member = members.find({*address.operand, address.path});
            return member != members.end() ? Value::start_of(member->second)
                                           : Value::of(Kind::data, address.sources);
        }
        if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(expression)) {
            return converted(*cast);
        }
        if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(expression)) {
            return binary->isAssignmentOp() || binary->isCommaOp()
                       ? Value()
                       : apply(binary->getOpcodeStr(), value_of(binary->getLHS()),
                               value_of(binary->getRHS()));
        }
        if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(expression)) {
            return result_of(*unary);
        }
        if (const auto* call = llvm::dyn_cast<clang::CallExpr>(expression)) {
            return result_of(*call);
        }
        if (const auto* property = llvm::dyn_cast<clang::PseudoObjectExpr>(expression)) {
            return cuda_index(*property);
        }
        if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression)) {
            const Value whole = value_of(member->getBase());
            return whole.is(Kind::data) ? whole : Value();
        }
        if (const clang::VarDecl* variable = variable_in(expression)) {
            return variables.lookup(variable);
        }
        return llvm::isa<clang::FloatingLiteral>(expression) ? Value::of(Kind::fixed, 0) : Value();
    }

    /// Where the struct lies that this one is a plain copy of.
    Value original_of(const clang::Expr* copy) const {
        copy = bare(copy);
        const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(copy);
        if (made != nullptr && made->getNumArgs() == 1 && made->getConstructor()->isTrivial()) {
            return address_of(made->getArg(0));
        }
        return address_of(copy->IgnoreImpCasts());
    }

    /// One axis of the grid or the block in a kernel's launch.
    Value extent_of(const clang::Expr* dim3, unsigned axis, const Changes& changes) const {
        dim3 = bare(dim3)->IgnoreParenCasts();
        if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(dim3)) {
            if (made->getNumArgs() == 3) {
                return value_of(made->getArg(axis));
            }
            return made->getNumArgs() == 1 ? extent_of(made->getArg(0), axis, changes) : Value();
        }
        const clang::VarDecl* variable = variable_in(dim3);
        return variable != nullptr && variable->isLocalVarDecl() && variable->hasInit() &&
                       changes.lookup(variable) == Change::none
                   ? extent_of(variable->getInit(), axis, changes)
                   : Value();
    }

private:
    static const clang::Expr* bare(const clang::Expr* expression) {
        expression = expression->IgnoreParens();
        if (const auto* full = llvm::dyn_cast<clang::FullExpr>(expression)) {
            return bare(full->getSubExpr());
        }
        if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(expression)) {
            return bare(temporary->getSubExpr());
        }
        const auto* omitted = llvm::dyn_cast<clang::CXXDefaultArgExpr>(expression);
        return omitted != nullptr ? bare(omitted->getExpr()) : expression;
    }

    Value converted(const clang::CastExpr& cast) const {
        if (cast.getCastKind() == clang::CK_ArrayToPointerDecay) {
            Value address = address_of(cast.getSubExpr());
            address.is_within_element = true;
            return address;
        }
        Value value = value_of(cast.getSubExpr());
        switch (cast.getCastKind()) {
            case clang::CK_LValueToRValue:
            case clang::CK_NoOp:
                return value;
            case clang::CK_BitCast:
                // Elements of another type have another size, so the offset is lost for good.
                value.kind = Kind::unknown;
                value.is_within_element = false;
                return value;
            case clang::CK_IntegralCast: {
                const bool wraps = value.number < 0 && cast.getType()->isUnsignedIntegerType();
                return wraps || context_.getIntWidth(cast.getType()) < 32 ? value.blurred() : value;
            }
            case clang::CK_IntegralToBoolean:
                return apply("!=", value, Value::constant(0));
            default:
                return mixed(value, Value::constant(0));
        }
    }

    Value result_of(const clang::UnaryOperator& unary) const {
        if (unary.getOpcode() == clang::UO_AddrOf) {
            return address_of(unary.getSubExpr());
        }
        const Value value = value_of(unary.getSubExpr());
        if (unary.getOpcode() == clang::UO_LNot) {
            return apply("==", value, Value::constant(0));
        }
        if (unary.getOpcode() == clang::UO_Deref || (value.operand && !unary.isIncrementDecrementOp())) {
            return {};
        }
        // Negated, a counter could cancel itself.
        return unary.getOpcode() == clang::UO_Minus && value.is(Kind::varying) ? Value() : value.blurred();
    }

    // A function of the project's own may well return the same for all arguments; a library's is trusted not
    // to.
    Value result_of(const clang::CallExpr& call) const {
        if (const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call)) {
            const Value container = address_of(member->getImplicitObjectArgument());
            const std::string method = container_method(call);
            if (!container.operand || method.empty()) {
                return {};
            }
            return method == "pointer" ? container : mixed(container, Value::constant(0));
        }
        const clang::FunctionDecl* callee = call.getDirectCallee();
        if (callee == nullptr || !call.getType()->isArithmeticType() ||
            (callee->getBuiltinID() == 0 &&
             !context_.getSourceManager().isInSystemHeader(callee->getLocation()))) {
            return {};
        }
        Value result = Value::of(Kind::fixed, 0);
        for (const clang::Expr* argument : call.arguments()) {
            result = mixed(result, value_of(argument));
        }
        return result;
    }

    Value cuda_index(const clang::PseudoObjectExpr& expression) const {
        const auto* property = llvm::dyn_cast<clang::MSPropertyRefExpr>(expression.getSyntacticForm());
        const clang::Expr* base = property == nullptr ? nullptr : property->getBaseExpr();
        if (const auto* opaque = llvm::dyn_cast_or_null<clang::OpaqueValueExpr>(base)) {
            base = opaque->getSourceExpr();
        }
        const clang::VarDecl* variable = base == nullptr ? nullptr : variable_in(base);
        if (variable == nullptr || variable->getIdentifier() == nullptr) {
            return {};
        }
        const std::size_t axis = llvm::StringRef("xyz").find(property->getPropertyDecl()->getName());
        return axis < 3 ? launch.lookup(variable->getName())[axis] : Value();
    }

    const clang::ASTContext& context_;
};

}  // namespace tutti::tool
