#include "clang/regions/entry.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/Support/FormatVariadic.h>

namespace tutti::tool {
namespace {

using namespace clang;

// The pointers that `statement` is sure to follow with `->`.
void add_followed(const Stmt* statement, std::set<const VarDecl*>& pointers) {
    const auto* binary = dyn_cast_or_null<BinaryOperator>(statement);
    if (const auto* loop = dyn_cast_or_null<ForStmt>(statement)) {
        add_followed(loop->getInit(), pointers);
        add_followed(loop->getCond(), pointers);
    } else if (const auto* other = dyn_cast_or_null<WhileStmt>(statement)) {
        add_followed(other->getCond(), pointers);
    } else if (binary != nullptr && binary->isLogicalOp()) {
        add_followed(binary->getLHS(), pointers);
    } else if (isa_and_nonnull<Expr, DeclStmt>(statement) &&
               !isa<AbstractConditionalOperator, LambdaExpr, StmtExpr, UnaryExprOrTypeTraitExpr>(statement)) {
        if (const auto* member = dyn_cast<MemberExpr>(statement); member != nullptr && member->isArrow()) {
            pointers.insert(variable_of(member->getBase()));
        }
        llvm::for_each(statement->children(), [&](const Stmt* child) { add_followed(child, pointers); });
    }
}

}  // namespace

RunEntry::RunEntry(const Stmt& first, const Stmt* before, const Effects& effects, const Setting& setting,
                   std::function<bool(const Memory&)> may_change)
    : effects_(effects), setting_(setting), may_change_(std::move(may_change)) {
    add_followed(before, followed_);
    followed_.erase(nullptr);
    if (!followed_.empty()) {
        const Effects earlier = effects_of({before}, setting.interfaces, setting.context);
        std::erase_if(followed_, [&](const VarDecl* one) {
            return earlier.assignments.contains(one) || !setting.aliases.is_private(*one);
        });
    }
    add_followed(&first, followed_);
    followed_.erase(nullptr);
}

std::optional<Reason> RunEntry::unsteadiness_of(const Expr* expression, bool is_guarded) const {
    const std::string text = setting_.text_of(*expression);
    const Effects own = effects_of_passing(*expression, setting_.interfaces, setting_.context);
    const auto because = [&](const char* rest) {
        return Reason{llvm::formatv("'{0}' {1}", text, rest), expression->getBeginLoc()};
    };
    if (text.empty()) {
        return Reason{"a macro hides this argument", expression->getBeginLoc()};
    }
    if (own.obstacle || !own.calls.empty() || own.has_calls_in_callees ||
        llvm::any_of(own.accesses, [](const Access& one) { return one.is_write; })) {
        return because("cannot be evaluated one more time");
    }
    bool is_risky = own.may_divide_by_zero;
    for (const Access& access : own.accesses) {
        if (may_change_(setting_.aliases.touched_by(access))) {
            return because("may change from one call to the next");
        }
        is_risky = is_risky || access.through != nullptr || !is_surely_there(access.object);
    }
    if (names_inner_declaration(expression)) {
        return because("is not known where the run begins");
    }
    return is_risky && is_guarded ? std::optional(because("may not be valid unless its call is made"))
                                  : std::nullopt;
}

bool RunEntry::names_inner_declaration(const Stmt* statement) const {
    const auto* name = dyn_cast_or_null<DeclRefExpr>(statement);
    const auto* conversion = dyn_cast_or_null<ExplicitCastExpr>(statement);
    if (name != nullptr) {
        return effects_.declared.contains(name->getDecl());
    }
    return (conversion != nullptr && effects_.declares_types) ||
           (statement != nullptr && llvm::any_of(statement->children(), [&](const Stmt* child) {
                return names_inner_declaration(child);
            }));
}

bool RunEntry::is_surely_there(const Expr* object) const {
    object = bare(object);
    if (const auto* member = dyn_cast<MemberExpr>(object)) {
        return member->isArrow() ? isa<CXXThisExpr>(bare(member->getBase())) ||
                                       followed_.contains(variable_of(member->getBase()))
                                 : is_surely_there(member->getBase());
    }
    if (const auto* element = dyn_cast<ArraySubscriptExpr>(object)) {
        return bare(element->getBase())->getType()->isArrayType() &&
               element->getIdx()->isEvaluatable(setting_.context) && is_surely_there(element->getBase());
    }
    return isa<DeclRefExpr>(object);
}

// With `by`, only that very reading counts.
bool RunEntry::is_read_before_written(const VarDecl* variable, const Expr* by) const {
    for (const Access& access : effects_.accesses) {
        if (variable_of(access.object) == variable &&
            (access.is_write || by == nullptr || bare(access.object) == bare(by))) {
            return !access.is_write;
        }
    }
    return false;
}

void RunEntry::add_turn(const Expr* pointer, bool is_first, Search& search) const {
    const QualType type = pointer->getType();
    if (type->isPointerType() || type->isArrayType() || is_std_vector(type)) {
        search.turns.push_back(
            {setting_.text_of(*pointer) + (is_std_vector(type) ? ".data()" : ""), is_first});
    }
}

// As in `buffers[step % 2]`.
bool RunEntry::add_elements(const Expr* pointer, Search& search) const {
    constexpr std::uint64_t most_buffers = 4;
    const auto* element = dyn_cast<ArraySubscriptExpr>(pointer);
    const VarDecl* buffers =
        element != nullptr && pointer->getType()->isPointerType() ? variable_of(element->getBase()) : nullptr;
    const ConstantArrayType* type =
        buffers != nullptr ? setting_.context.getAsConstantArrayType(buffers->getType()) : nullptr;
    if (type == nullptr || type->getZExtSize() > most_buffers ||
        element->getIdx()->isEvaluatable(setting_.context) || effects_.declared.contains(buffers) ||
        may_change_(setting_.aliases.touched_by({pointer, false, nullptr}))) {
        return false;
    }
    for (std::uint64_t index = 0; index < type->getZExtSize(); ++index) {
        search.turns.push_back(
            {llvm::formatv("{0}[{1}]", setting_.text_of(*element->getBase()), index), false});
    }
    return !setting_.text_of(*element->getBase()).empty();
}

std::optional<Reason> RunEntry::add_turns(const Expr* pointer, bool is_guarded, Search& search) const {
    pointer = bare(pointer);
    const Expr* holder = vector_in(pointer, "data") != nullptr ? vector_in(pointer, "data") : pointer;
    const VarDecl* variable = variable_of(holder);
    // Neither one arm of a choice nor an assignment is sure to be evaluated.
    if (const auto* choice = dyn_cast<ConditionalOperator>(pointer)) {
        const std::optional<Reason> fault = add_turns(choice->getTrueExpr(), true, search);
        return fault ? fault : add_turns(choice->getFalseExpr(), true, search);
    }
    if (add_elements(pointer, search)) {
        return std::nullopt;
    }
    if (variable == nullptr || !effects_.assignments.contains(variable) ||
        variable->getType()->isArrayType() || setting_.text_of(*pointer).empty()) {
        add_turn(pointer, pointer == search.argument, search);
        return unsteadiness_of(pointer, is_guarded);
    }
    if (!search.seen.insert(variable).second) {
        return std::nullopt;
    }
    // What it held before is of no account, and may be anything, if it is given another value first.
    if (!effects_.declared.contains(variable) && is_read_before_written(variable, nullptr)) {
        add_turn(pointer, pointer == search.argument && is_read_before_written(variable, holder), search);
    }
    std::optional<Reason> fault;
    for (auto [one, end] = effects_.assignments.equal_range(variable); one != end && !fault; ++one) {
        fault = one->second == nullptr ? unsteadiness_of(pointer, is_guarded)
                                       : add_turns(one->second, true, search);
    }
    return fault;
}

std::optional<Reason> RunEntry::find_turns(const Expr* argument, bool is_guarded,
                                           std::vector<Turn>& turns) const {
    Search search{bare(argument), turns};
    return add_turns(argument, is_guarded, search);
}

}  // namespace tutti::tool
