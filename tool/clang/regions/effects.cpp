#include "clang/regions/effects.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

#include "clang/parsing.hpp"
#include "clang/regions/aliases.hpp"

namespace tutti::tool {
namespace {

using namespace clang;

// What a variant could follow to memory that its call does not name.
bool leads_elsewhere(const Expr* argument, bool is_operand) {
    const QualType type = bare(argument)->getType();
    const CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record != nullptr && is_operand) {
        const auto* holder = dyn_cast<ClassTemplateSpecializationDecl>(record);
        return holder != nullptr && holder->getTemplateArgs()[0].getKind() == TemplateArgument::Type &&
               (holds_pointers(holder->getTemplateArgs()[0].getAsType()) ||
                !(is_std_vector(type) || written_name(*record).starts_with("tutti::")));
    }
    return !type->isNullPtrType() &&
           holds_pointers(is_operand && type->isPointerType() ? type->getPointeeType() : type);
}

class Walker {
public:
    Walker(const std::vector<request::Interface>& interfaces, const ASTContext& context)
        : interfaces_(interfaces), context_(context) {}

    void walk(const Stmt* statement) {
        if (statement == nullptr) {
            return;
        }
        if (const auto* expression = dyn_cast<Expr>(statement);
            expression != nullptr && evaluate(*expression)) {
            return;
        }
        if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, SwitchStmt, IfStmt, AbstractConditionalOperator,
                CXXTryStmt>(statement) ||
            (isa<BinaryOperator>(statement) && cast<BinaryOperator>(statement)->isLogicalOp())) {
            return branch(*statement);
        }
        if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
            llvm::for_each(declarations->decls(), [&](const Decl* each) { declare(*each); });
        } else if (isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt, LabelStmt, SwitchCase>(statement)) {
            jump(*statement);
        } else if (const auto* directive = dyn_cast<OMPExecutableDirective>(statement)) {
            refuse(*statement, "it has an OpenMP directive, and a region belongs to one thread");
            // Its own parts take the address of each variable that it shares.
            return walk(directive->hasAssociatedStmt() ? directive->getRawStmt() : nullptr);
        } else if (!isa<Expr, CompoundStmt, NullStmt, AttributedStmt, CXXCatchStmt>(statement)) {
            refuse(*statement, "Tutti cannot tell what this statement touches");
        }
        llvm::for_each(statement->children(), [&](const Stmt* child) { walk(child); });
    }

    void pass(const Expr* argument) {
        if (argument->getType()->isArrayType()) {
            locate(argument);
        } else {
            argument->isGLValue() ? access(argument, false) : walk(argument);
        }
    }

    Effects effects;

private:
    void refuse(const Stmt& cause, const std::string& text) {
        if (!effects.obstacle && through_ != nullptr) {
            effects.obstacle = {
                llvm::formatv("'{0}' may touch the arrays", through_->getDirectCallee()->getNameAsString()),
                through_->getBeginLoc()};
        } else if (!effects.obstacle) {
            effects.obstacle = {text, cause.getBeginLoc()};
        }
    }

    void branch(const Stmt& statement) {
        const bool is_loop = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement);
        const bool is_switch = isa<SwitchStmt>(statement);
        effects.has_loop = effects.has_loop || (is_loop && through_ == nullptr);
        const llvm::SaveAndRestore loops(loops_, loops_ + (is_loop ? 1 : 0));
        const llvm::SaveAndRestore switches(switches_, switches_ + (is_switch ? 1 : 0));
        const llvm::SaveAndRestore guards(guards_, guards_);
        const auto* counted = dyn_cast<ForStmt>(&statement);
        if (!isa<DoStmt>(statement) && (counted == nullptr || !surely_runs(*counted, context_))) {
            guards_.push_back(&statement);
        }
        if (counted != nullptr) {
            const std::array<const Stmt*, 5> parts = {
                counted->getInit(), counted->getConditionVariableDeclStmt(), counted->getCond(),
                counted->getBody(), counted->getInc()};
            llvm::for_each(parts, [&](const Stmt* part) { walk(part); });
            return;
        }
        llvm::for_each(statement.children(), [&](const Stmt* child) { walk(child); });
    }

    void jump(const Stmt& statement) {
        if (through_ != nullptr || (isa<SwitchCase>(statement) && switches_ > 0)) {
            return;
        }
        if (isa<LabelStmt, SwitchCase>(statement)) {
            return refuse(statement, "a jump to this label would pass the start of the region");
        }
        last_jump_ = &statement;
        const bool stays = (isa<BreakStmt>(statement) && loops_ + switches_ > 0) ||
                           (isa<ContinueStmt>(statement) && loops_ > 0);
        if (!stays && !effects.exit) {
            effects.exit = {"this jump would pass the end of the region", statement.getBeginLoc()};
        }
    }

    void declare(const Decl& declaration) {
        effects.declared.insert(&declaration);
        effects.declares_types = effects.declares_types || isa<TypeDecl>(declaration);
        if (const auto* parts = dyn_cast<DecompositionDecl>(&declaration)) {
            llvm::for_each(parts->bindings(), [&](const Decl* each) { declare(*each); });
        } else if (const auto* enumeration = dyn_cast<EnumDecl>(&declaration)) {
            effects.declared.insert(enumeration->enumerator_begin(), enumeration->enumerator_end());
        }
        const auto* variable = dyn_cast<VarDecl>(&declaration);
        if (variable == nullptr) {
            return;
        }
        effects.names.insert(context_.getSourceManager().getSpellingLoc(variable->getLocation()));
        if (variable->hasInit()) {
            effects.assignments.emplace(variable, variable->getInit());
        }
        if ((variable->needsDestruction(context_) != QualType::DK_none || variable->hasAttr<CleanupAttr>()) &&
            !effects.obstacle) {
            effects.obstacle = {llvm::formatv("destroying '{0}' may touch the arrays", variable->getName()),
                                through_ != nullptr ? through_->getBeginLoc() : variable->getLocation()};
        }
    }

    void note_names(const Stmt* statement, bool is_deep) {
        if (isa_and_nonnull<DeclRefExpr, MemberExpr>(statement)) {
            effects.names.insert(
                context_.getSourceManager().getSpellingLoc(cast<Expr>(statement)->getExprLoc()));
        }
        if (statement != nullptr && is_deep) {
            llvm::for_each(statement->children(), [&](const Stmt* child) { note_names(child, true); });
        }
    }

    // Says false if it is left to the caller to walk the expression's parts.
    bool evaluate(const Expr& expression) {
        note_names(&expression, isa<UnaryExprOrTypeTraitExpr>(expression));
        const auto* conversion = dyn_cast<CastExpr>(&expression);
        const auto* binary = dyn_cast<BinaryOperator>(&expression);
        const auto* unary = dyn_cast<UnaryOperator>(&expression);
        if (conversion != nullptr && (conversion->getCastKind() == CK_LValueToRValue ||
                                      conversion->getCastKind() == CK_LValueToRValueBitCast)) {
            access(conversion->getSubExpr(), false);
        } else if (binary != nullptr && binary->isAssignmentOp()) {
            walk(binary->getRHS());
            assign(binary->getLHS(), binary->getOpcode() == BO_Assign ? binary->getRHS() : nullptr);
        } else if (unary != nullptr && unary->isIncrementDecrementOp()) {
            assign(unary->getSubExpr(), nullptr);
        } else if (const auto* call = dyn_cast<CallExpr>(&expression)) {
            make(*call);
        } else if (const auto* construction = dyn_cast<CXXConstructExpr>(&expression);
                   construction != nullptr && construction->getConstructor()->isTrivial()) {
            read_all(construction->arguments());
        } else if (const auto* given = dyn_cast<CXXDefaultArgExpr>(&expression)) {
            walk(given->getExpr());
        } else if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(&expression)) {
            return !size->getTypeOfArgument()->isVariablyModifiedType();
        } else {
            pass_over(expression);
            return false;
        }
        return true;
    }

    void pass_over(const Expr& expression) {
        const auto* binary = dyn_cast<BinaryOperator>(&expression);
        if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) {
            effects.addressed.insert(dyn_cast<VarDecl>(name->getDecl()));
        } else if (binary != nullptr && (binary->getOpcode() == BO_Div || binary->getOpcode() == BO_Rem)) {
            effects.may_divide_by_zero =
                effects.may_divide_by_zero || !binary->getRHS()->isEvaluatable(context_);
        } else if (isa<CXXConstructExpr, CXXBindTemporaryExpr, CXXNewExpr, CXXDeleteExpr, LambdaExpr,
                       AtomicExpr, VAArgExpr, CoroutineSuspendExpr, CXXDefaultInitExpr, CXXTypeidExpr,
                       PseudoObjectExpr, BlockExpr>(expression)) {
            refuse(expression, "this runs code that may touch the arrays");
        }
    }

    void assign(const Expr* target, const Expr* value) {
        if (const VarDecl* variable = variable_of(target)) {
            effects.assignments.emplace(variable, value);
        }
        access(target, true);
    }

    void exchange(const Expr* one, const Expr* other) {
        read_all(llvm::ArrayRef{one, other});
        assign(one, other);
        assign(other, one);
    }

    template <class Arguments>
    void read_all(Arguments arguments) {
        llvm::for_each(arguments, [&](const Expr* argument) { pass(argument); });
    }

    // Walks what finds an object, without taking the address of a variable. False if it is a temporary or a
    // result.
    bool locate(const Expr* object) {
        object = object->IgnoreParens();
        note_names(object, false);
        const auto* conversion = dyn_cast<ImplicitCastExpr>(object);
        const auto* member = dyn_cast<MemberExpr>(object);
        const auto* unary = dyn_cast<UnaryOperator>(object);
        if (conversion != nullptr && conversion->isGLValue()) {
            return locate(conversion->getSubExpr());
        }
        if (member != nullptr && !member->isArrow()) {
            return locate(member->getBase()) || member->getMemberDecl()->getType()->isReferenceType() ||
                   isa<VarDecl>(member->getMemberDecl());
        }
        if (const auto* element = dyn_cast<ArraySubscriptExpr>(object)) {
            walk(element->getIdx());
            point(element->getBase());
        } else if (const Expr* vector = vector_in(object, "[]")) {
            walk(cast<CallExpr>(object)->getArg(1));
            access(vector, false);
        } else if (member != nullptr || (unary != nullptr && unary->getOpcode() == UO_Deref)) {
            point(member != nullptr ? member->getBase() : unary->getSubExpr());
        } else if (!isa<DeclRefExpr>(object)) {
            walk(object);
            const auto* call = dyn_cast<CallExpr>(object);
            return !isa<MaterializeTemporaryExpr, CompoundLiteralExpr, StringLiteral, PredefinedExpr>(
                       object) &&
                   object->isGLValue() && (call == nullptr || !is_min_or_max(*call));
        }
        return true;
    }

    // Likewise for a pointer that goes no further.
    void point(const Expr* pointer) {
        const auto* conversion = dyn_cast<ImplicitCastExpr>(pointer->IgnoreParens());
        const auto* address = dyn_cast<UnaryOperator>(pointer->IgnoreParens());
        if (conversion != nullptr && conversion->getCastKind() == CK_ArrayToPointerDecay) {
            locate(conversion->getSubExpr());
        } else if (conversion != nullptr &&
                   llvm::is_contained({CK_NoOp, CK_BitCast}, conversion->getCastKind())) {
            point(conversion->getSubExpr());
        } else if (address != nullptr && address->getOpcode() == UO_AddrOf) {
            locate(address->getSubExpr());
        } else {
            walk(pointer);
        }
    }

    void access(const Expr* object, bool is_write) {
        if (object->getType().isVolatileQualified() || object->getType()->isAtomicType()) {
            refuse(*object, "this may let another thread at the arrays");
        }
        const auto* choice = dyn_cast<ConditionalOperator>(object->IgnoreParens());
        if (choice != nullptr && !is_write) {
            walk(choice->getCond());
            access(choice->getTrueExpr(), false);
            access(choice->getFalseExpr(), false);
        } else if (locate(object) || (is_write && isa<CallExpr>(bare(object)))) {
            effects.accesses.push_back({object, is_write, through_});
        }
    }

    void make(const CallExpr& call) {
        const FunctionDecl* callee = isa<CUDAKernelCallExpr>(call) ? nullptr : call.getDirectCallee();
        const std::string name = callee == nullptr || isa<CXXMethodDecl>(callee) ? "" : written_name(*callee);
        const auto interface =
            llvm::find_if(interfaces_, [&](const request::Interface& one) { return one.name == name; });
        const Expr* vector =
            vector_in(&call, "data") != nullptr ? vector_in(&call, "data") : vector_in(&call, "size");
        const auto* sign = dyn_cast<CXXOperatorCallExpr>(&call);
        if (interface != interfaces_.end() && is_wrapper(*callee, *interface)) {
            call_component(call, *interface);
        } else if (vector != nullptr) {
            access(vector, false);
        } else if (vector_in(&call, "[]") != nullptr) {
            locate(&call);
        } else if (name == "std::swap" && variable_of(call.getArg(0)) != nullptr &&
                   variable_of(call.getArg(1)) != nullptr &&
                   (call.getArg(0)->getType()->isScalarType() || is_std_vector(call.getArg(0)->getType()))) {
            exchange(call.getArg(0), call.getArg(1));
        } else if (const Expr* swapped = vector_in(&call, "swap"); swapped != nullptr &&
                                                                   variable_of(swapped) != nullptr &&
                                                                   variable_of(call.getArg(0)) != nullptr) {
            exchange(swapped, call.getArg(0));
        } else if (sign != nullptr && sign->getOperator() == OO_Equal && callee != nullptr &&
                   callee->isTrivial()) {
            read_all(llvm::ArrayRef{call.getArg(1)});
            assign(call.getArg(0), nullptr);
        } else if (sign != nullptr && is_standard_stream(sign) && prints_no_array(call.getArg(1))) {
            walk(call.getArg(0));
            call.getArg(1)->getType()->isFunctionType() ? void() : read_all(llvm::ArrayRef{call.getArg(1)});
        } else if (callee != nullptr && is_harmless(call, *callee)) {
            read_all(call.arguments());
        } else {
            llvm::for_each(call.children(), [&](const Stmt* child) { walk(child); });
            follow(call, callee);
        }
    }

    // An overload of the author's own has the name too.
    bool is_wrapper(const FunctionDecl& callee, const request::Interface& interface) const {
        const SourceManager& sources = context_.getSourceManager();
        const FunctionDecl* pattern = callee.getTemplateInstantiationPattern(false);
        return callee.getNumParams() == interface.parameters.size() &&
               llvm::any_of(
                   (pattern != nullptr ? pattern : &callee)->redecls(), [&](const FunctionDecl* each) {
                       const SourceLocation place = sources.getExpansionLoc(each->getLocation());
                       const OptionalFileEntryRef file =
                           sources.getFileEntryRefForID(sources.getFileID(place));
                       return file &&
                              (file->getName().contains("_wrapper.") ||
                               (llvm::sys::fs::equivalent(file->getName(), interface.file) &&
                                (interface.offset == 0 || sources.getFileOffset(place) == interface.offset)));
                   });
    }

    void call_component(const CallExpr& call, const request::Interface& interface) {
        for (unsigned i = 0; i < call.getNumArgs(); ++i) {
            const Expr* argument = call.getArg(i);
            if (leads_elsewhere(argument, interface.parameters[i].is_operand)) {
                refuse(*argument, "this argument holds pointers, through which the arrays may be reached");
            }
            const auto* conversion = dyn_cast<CXXConstructExpr>(argument->IgnoreImplicit());
            argument =
                interface.parameters[i].is_operand && conversion != nullptr && conversion->getNumArgs() == 1
                    ? conversion->getArg(0)
                    : argument;
            if (argument->isGLValue()) {
                access(argument, false);
            } else {
                interface.parameters[i].is_operand ? point(argument) : walk(argument);
            }
        }
        if (through_ != nullptr) {
            effects.has_calls_in_callees = true;
            return;
        }
        effects.calls.push_back({&call, &interface, guards_});
        if (last_jump_ != nullptr) {
            effects.calls.back().guards.push_back(last_jump_);
        }
    }

    void follow(const CallExpr& call, const FunctionDecl* callee) {
        constexpr std::size_t most_callees = 64;
        const auto* method = dyn_cast_or_null<CXXMethodDecl>(callee);
        const bool is_known = callee != nullptr && callee->getBody() != nullptr && !callee->isWeak() &&
                              (method == nullptr || !method->isVirtual()) && followed_.size() < most_callees;
        if (!is_known) {
            refuse(call, callee == nullptr
                             ? "this call may touch the arrays"
                             : llvm::formatv("'{0}' may touch the arrays, and its code is not in sight",
                                             callee->getNameAsString())
                                   .str());
        } else if (followed_.insert(callee->getBody()).second) {
            const llvm::SaveAndRestore through(through_, through_ != nullptr ? through_ : &call);
            walk(callee->getBody());
        }
    }

    const std::vector<request::Interface>& interfaces_;
    const ASTContext& context_;
    std::vector<const Stmt*> guards_;
    std::set<const Stmt*> followed_;
    const CallExpr* through_ = nullptr;
    const Stmt* last_jump_ = nullptr;
    int loops_ = 0;
    int switches_ = 0;
};

}  // namespace

Effects effects_of(llvm::ArrayRef<const Stmt*> statements, const std::vector<request::Interface>& interfaces,
                   const ASTContext& context) {
    Walker walker(interfaces, context);
    llvm::for_each(statements, [&](const Stmt* statement) { walker.walk(statement); });
    return std::move(walker.effects);
}

Effects effects_of_passing(const Expr& argument, const std::vector<request::Interface>& interfaces,
                           const ASTContext& context) {
    Walker walker(interfaces, context);
    walker.pass(&argument);
    return std::move(walker.effects);
}

}  // namespace tutti::tool
