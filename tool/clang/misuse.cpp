#include "clang/misuse.hpp"

#include <clang/AST/ExprConcepts.h>
#include <clang/AST/StmtCXX.h>

#include "clang/evaluator.hpp"
#include "clang/writers.hpp"

namespace tutti::tool {
namespace {

using Kind = Value::Kind;
using llvm::dyn_cast;
using llvm::isa;

// Helpers that each call the next one twice would take exponential time.
constexpr int most_calls_followed = 2000;

bool is_jump(const clang::Stmt& statement) {
    const auto* call = dyn_cast<clang::CallExpr>(&statement);
    return isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt,
               clang::IndirectGotoStmt, clang::CXXThrowExpr>(statement) ||
           (call != nullptr && call->getDirectCallee() != nullptr && call->getDirectCallee()->isNoReturn());
}

bool has_jump(const clang::Stmt* statement) {
    return statement != nullptr && (is_jump(*statement) || llvm::any_of(statement->children(), has_jump));
}

class Walker {
public:
    Walker(const clang::FunctionDecl& variant, const std::vector<Promise>& promises,
           const IsReadable& is_readable)
        : promises_(promises), is_readable_(is_readable), values_(variant.getASTContext()) {
        find_changes(variant.getBody(), changes_);
        for (unsigned i = variant.getNumParams(); i < promises.size(); ++i) {
            if (promises[i].is_operand) {
                values_.members[{promises[i].owner, "." + promises[i].path}] = i;
            }
        }
        for (unsigned i = 0; i < variant.getNumParams(); ++i) {
            const clang::ParmVarDecl& parameter = *variant.getParamDecl(i);
            const clang::QualType type = parameter.getType().getNonReferenceType();
            const bool is_size = type->isIntegerType() && !type->isBooleanType() && !type->isEnumeralType();
            Value value =
                promises[i].is_free ? Value::of(is_size ? Kind::size : Kind::data, new_source()) : Value();
            if (promises[i].is_operand || has_members(i)) {
                value = Value::start_of(i);
            }
            // A reference to a pointer would be taken for a reference to the operand.
            if (!parameter.getType()->isReferenceType() || !type->isPointerType()) {
                bind(parameter, value);
            }
        }
        active_.insert(&variant);
        walk(variant.getBody());
    }

    std::vector<Misuse> misuses;

private:
    Sources new_source() { return Sources{1} << (source_count_++ % 64); }

    bool has_members(unsigned parameter) const {
        return llvm::any_of(values_.members,
                            [&](const auto& member) { return member.first.first == parameter; });
    }

    void bind(const clang::VarDecl& variable, Value value) {
        const bool is_alias = variable.getType()->isReferenceType() && value.operand;
        const Change change = is_alias ? Change::none : changes_.lookup(&variable);
        if (change != Change::none && value.operand && variable.getType()->isRecordType()) {
            value = Value();
        } else if (change == Change::stepped) {
            value = value.blurred();
            value.sources = all_sources;
        }
        values_.variables[&variable] = change == Change::any || !variable.hasLocalStorage() ? Value() : value;
    }

    Value initial_value(const clang::VarDecl& variable, const clang::Expr* start) const {
        // A copy that never changes holds the same pointers.
        if (const Value original =
                start != nullptr && variable.getType()->isRecordType() ? values_.original_of(start) : Value();
            original.operand && has_members(*original.operand)) {
            return original;
        }
        if (start == nullptr || !variable.getType()->isReferenceType()) {
            return start == nullptr ? Value() : values_.value_of(start);
        }
        const Value address = values_.address_of(start);
        const Value value = values_.value_of(start);
        return address.operand || value.operand ? address : value;
    }

    void report(Misuse::Kind kind, unsigned parameter, const clang::Expr& where) {
        if (llvm::none_of(misuses,
                          [&](const Misuse& m) { return m.kind == kind && m.parameter == parameter; })) {
            misuses.push_back({kind, parameter, where.getBeginLoc(), calls_});
        }
    }

    void check_read(const Value& address, const clang::Expr& where) {
        const bool is_beyond = address.kind == Kind::constant
                                   ? address.number != 0
                                   : address.kind == Kind::varying && (address.sources & narrowed_) == 0;
        if (address.operand && promises_[*address.operand].is_single && is_beyond) {
            report(Misuse::Kind::index, *address.operand, where);
        }
    }

    void check_write(const Value& address, const clang::Expr& where) {
        if (address.operand && promises_[*address.operand].is_read_only) {
            report(Misuse::Kind::write, *address.operand, where);
        }
        check_read(address, where);
    }

    // Returns false if what follows the statement may never run.
    bool walk(const clang::Stmt* statement) {
        if (statement == nullptr ||
            isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::CXXTypeidExpr,
                clang::LambdaExpr, clang::GenericSelectionExpr, clang::ChooseExpr, clang::RequiresExpr,
                clang::BinaryConditionalOperator>(statement)) {
            return true;
        }
        if (const auto* choice = dyn_cast<clang::IfStmt>(statement)) {
            return !choice->isConsteval() && walk(choice->getInit()) &&
                   walk(choice->getConditionVariableDeclStmt()) &&
                   branch(*choice->getCond(), choice->getThen(), choice->getElse());
        }
        if (const auto* choice = dyn_cast<clang::ConditionalOperator>(statement)) {
            return branch(*choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
        }
        if (const auto* logic = dyn_cast<clang::BinaryOperator>(statement); logic && logic->isLogicalOp()) {
            return logic->getOpcode() == clang::BO_LAnd ? branch(*logic->getLHS(), logic->getRHS(), nullptr)
                                                        : branch(*logic->getLHS(), nullptr, logic->getRHS());
        }
        if (const auto* loop = dyn_cast<clang::ForStmt>(statement)) {
            return walk(loop->getInit()) && count(*loop);
        }
        if (const auto* loop = dyn_cast<clang::WhileStmt>(statement)) {
            return repeat(loop->getCond(), loop->getBody());
        }
        // A helper may be given an empty range.
        if (isa<clang::CXXForRangeStmt>(statement) && !calls_.empty()) {
            return !has_jump(statement);
        }
        if (const auto* choice = dyn_cast<clang::SwitchStmt>(statement)) {
            return walk(choice->getInit()) && select(*choice);
        }
        if (!llvm::all_of(statement->children(), [&](const clang::Stmt* child) { return walk(child); })) {
            return false;
        }
        examine(*statement);
        return !is_jump(*statement);
    }

    void examine(const clang::Stmt& statement) {
        if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
            for (const clang::Decl* declaration : declarations->decls()) {
                if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
                    bind(*variable, initial_value(*variable, variable->getInit()));
                }
            }
        } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&statement)) {
            check_write(binary->isAssignmentOp() ? values_.address_of(binary->getLHS()) : Value(), *binary);
        } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&statement)) {
            check_write(unary->isIncrementDecrementOp() ? values_.address_of(unary->getSubExpr()) : Value(),
                        *unary);
        } else if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&statement)) {
            const bool reads = cast->getCastKind() == clang::CK_LValueToRValue;
            check_read(reads ? values_.address_of(cast->getSubExpr()) : Value(), *cast);
        } else if (const auto* call = dyn_cast<clang::CallExpr>(&statement);
                   call && call->getDirectCallee()) {
            const clang::FunctionDecl* definition = call->getDirectCallee()->getDefinition();
            if (definition != nullptr && is_readable_(*definition) && !definition->isDefaulted()) {
                follow(*call, *definition);
            } else {
                examine_library_call(*call, *call->getDirectCallee());
            }
        }
    }

    // What a condition may hold down to one value, as `if (i == 0)` does.
    Sources narrowed_by(const clang::Expr& condition) const {
        const auto* binary = dyn_cast<clang::BinaryOperator>(condition.IgnoreParenImpCasts());
        if (binary != nullptr && binary->isLogicalOp()) {
            return narrowed_by(*binary->getLHS()) | narrowed_by(*binary->getRHS());
        }
        const bool is_harmless = binary != nullptr && binary->isComparisonOp() &&
                                 leaves_room(binary->getOpcodeStr(), values_.value_of(binary->getLHS()),
                                             values_.value_of(binary->getRHS()));
        return is_harmless ? 0 : values_.value_of(&condition).sources;
    }

    bool branch(const clang::Expr& condition, const clang::Stmt* if_so, const clang::Stmt* if_not) {
        walk(&condition);
        const Value value = values_.value_of(&condition);
        if (value.is(Kind::constant)) {
            return walk(value.number != 0 ? if_so : if_not);
        }
        const bool rejoins = !has_jump(if_so) && !has_jump(if_not);
        if (!value.is_open()) {
            return rejoins;
        }
        const Sources before = std::exchange(narrowed_, narrowed_ | narrowed_by(condition));
        const bool first_goes_on = walk(if_so);
        const bool second_goes_on = walk(if_not);
        narrowed_ = rejoins ? before : narrowed_;
        return first_goes_on || second_goes_on;
    }

    bool select(const clang::SwitchStmt& choice) {
        walk(choice.getCond());
        const Value value = values_.value_of(choice.getCond());
        if (!value.is_open()) {
            return !has_jump(choice.getBody());
        }
        narrowed_ |= value.sources;
        bool is_reached = false;
        for (const clang::Stmt* statement : choice.getBody()->children()) {
            is_reached =
                (is_reached || llvm::isa_and_nonnull<clang::SwitchCase>(statement)) && walk(statement);
        }
        return true;
    }

    bool repeat(const clang::Expr* condition, const clang::Stmt* body) {
        return condition == nullptr ? walk(body) : branch(*condition, body, nullptr);
    }

    struct Counter {
        const clang::VarDecl* variable = nullptr;
        Value start;
        Value step;
    };

    // The variable that the loop's header starts and steps, and that its body leaves alone.
    Counter counter_of(const clang::ForStmt& loop) const {
        Counter counter;
        const clang::Expr* step = loop.getInc() == nullptr ? nullptr : loop.getInc()->IgnoreParens();
        if (const auto* unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(step);
            unary != nullptr && unary->isIncrementDecrementOp()) {
            counter = {
                variable_in(unary->getSubExpr()), {}, Value::constant(unary->isIncrementOp() ? 1 : -1)};
        } else if (const auto* update = llvm::dyn_cast_or_null<clang::CompoundAssignOperator>(step)) {
            const bool adds = update->getOpcode() == clang::BO_AddAssign;
            counter = {
                variable_in(update->getLHS()), {}, adds ? values_.value_of(update->getRHS()) : Value()};
        }
        Changes in_body;
        find_changes(loop.getBody(), in_body);
        if (counter.variable == nullptr || in_body.lookup(counter.variable) != Change::none) {
            return {};
        }
        const auto* declared = llvm::dyn_cast_or_null<clang::DeclStmt>(loop.getInit());
        const auto* assigned = llvm::dyn_cast_or_null<clang::BinaryOperator>(loop.getInit());
        if (declared != nullptr && llvm::is_contained(declared->decls(), counter.variable)) {
            counter.start = initial_value(*counter.variable, counter.variable->getInit());
        } else if (assigned != nullptr && assigned->getOpcode() == clang::BO_Assign &&
                   variable_in(assigned->getLHS()) == counter.variable) {
            counter.start = values_.value_of(assigned->getRHS());
        }
        return counter.variable->getType()->isIntegerType() ? counter : Counter();
    }

    bool count(const clang::ForStmt& loop) {
        const Counter counter = counter_of(loop);
        const auto* test = llvm::dyn_cast_or_null<clang::BinaryOperator>(loop.getCond());
        if (counter.start.is(Kind::unknown) || test == nullptr || !test->isComparisonOp() ||
            variable_in(test->getLHS()) != counter.variable) {
            return repeat(loop.getCond(), loop.getBody());
        }
        walk(test);
        const Value limit = values_.value_of(test->getRHS());
        const Value runs = apply(test->getOpcodeStr(), counter.start, limit);
        // A helper may be asked for no rounds at all, but a variant's own loop is there to be run.
        if (runs.is_zero() || (!runs.is(Kind::constant) && !runs.is_open() && !calls_.empty())) {
            return runs.is_zero() || !has_jump(loop.getBody());
        }
        const bool varies = !has_jump(loop.getBody()) &&
                            takes_several_steps(counter.start, test->getOpcodeStr(), limit, counter.step);
        const Value outside = values_.variables.lookup(counter.variable);
        values_.variables[counter.variable] =
            varies ? Value::of(Kind::varying, new_source() | counter.start.sources | limit.sources)
                   : mixed(counter.start, limit);
        const Sources before = narrowed_;
        narrowed_ |= varies ? 0 : counter.start.sources;
        const bool goes_on = walk(loop.getBody());
        narrowed_ = has_jump(loop.getBody()) ? narrowed_ : before;
        values_.variables[counter.variable] = outside;
        return goes_on;
    }

    Value amount_written(const clang::CallExpr& call, const Writer& writer) const {
        if (writer.count) {
            return values_.value_of(call.getArg(*writer.count));
        }
        if (!call.getDirectCallee()->isInStdNamespace()) {
            return Value::constant(1);
        }
        Value first = values_.value_of(call.getArg(0));
        Value last = values_.value_of(call.getArg(1));
        first.operand = last.operand = std::nullopt;
        return apply("-", last, first);
    }

    void examine_library_call(const clang::CallExpr& call, const clang::FunctionDecl& callee) {
        const std::string name = callee.getQualifiedNameAsString();
        const std::string method = container_method(call);
        const auto* member = dyn_cast<clang::CXXMemberCallExpr>(&call);
        const auto* sign = dyn_cast<clang::CXXOperatorCallExpr>(&call);
        const bool is_known =
            callee.getBuiltinID() != 0 || !method.empty() || callee.isDefaulted() ||
            callee.getASTContext().getSourceManager().isInSystemHeader(callee.getLocation());
        if (!is_known) {
            return;
        }
        if (member != nullptr && (method == "fill" || method == "assign")) {
            check_write(values_.address_of(member->getImplicitObjectArgument()), call);
        } else if (sign != nullptr && (sign->isAssignmentOp() || sign->getOperator() == clang::OO_PlusPlus ||
                                       sign->getOperator() == clang::OO_MinusMinus)) {
            check_write(values_.address_of(call.getArg(0)), call);
        } else if (name == "std::swap") {
            for (const clang::Expr* argument : call.arguments()) {
                check_write(values_.address_of(argument), call);
            }
        } else if (const std::optional<Writer> writer = library_writer(name, call.getNumArgs())) {
            const Value amount = amount_written(call, *writer);
            const bool may_do_nothing =
                amount.is(Kind::constant) ? amount.number == 0 : !amount.is_open() && !calls_.empty();
            check_write(may_do_nothing ? Value() : values_.value_of(call.getArg(writer->destination)), call);
        }
    }

    void enter_kernel(const clang::CallExpr& configuration) {
        const std::array<std::pair<const char*, const char*>, 2> names = {
            {{"gridDim", "blockIdx"}, {"blockDim", "threadIdx"}}};
        for (unsigned level = 0; level < std::min(2U, configuration.getNumArgs()); ++level) {
            for (unsigned axis = 0; axis < 3; ++axis) {
                const Value extent = values_.extent_of(configuration.getArg(level), axis, changes_);
                const bool varies = takes_several_steps(Value::constant(0), "<", extent, Value::constant(1));
                values_.launch[names[level].first][axis] = extent;
                values_.launch[names[level].second][axis] =
                    extent.is(Kind::constant) && !varies
                        ? Value::constant(0)
                        : Value::of(varies ? Kind::varying : Kind::data, new_source() | extent.sources);
            }
        }
    }

    void follow(const clang::CallExpr& call, const clang::FunctionDecl& callee) {
        const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee);
        // An operator's object stands among its arguments.
        const unsigned first = method != nullptr && isa<clang::CXXOperatorCallExpr>(call) ? 1 : 0;
        if ((method != nullptr && method->isVirtual()) ||
            call.getNumArgs() != first + callee.getNumParams() || ++calls_followed_ > most_calls_followed ||
            !active_.insert(&callee).second) {
            return;
        }
        if (const auto* launch = dyn_cast<clang::CUDAKernelCallExpr>(&call); launch && launch->getConfig()) {
            enter_kernel(*launch->getConfig());
        }
        find_changes(callee.getBody(), changes_);
        for (unsigned i = 0; i < callee.getNumParams(); ++i) {
            bind(*callee.getParamDecl(i), initial_value(*callee.getParamDecl(i), call.getArg(first + i)));
        }
        const Sources before = narrowed_;
        calls_.push_back({callee.getNameAsString(), call.getBeginLoc()});
        walk(callee.getBody());
        calls_.pop_back();
        narrowed_ = before;
        active_.erase(&callee);
    }

    const std::vector<Promise>& promises_;
    const IsReadable& is_readable_;
    Evaluator values_;
    Changes changes_;
    Sources narrowed_ = 0;
    unsigned source_count_ = 0;
    int calls_followed_ = 0;
    std::vector<Misuse::Call> calls_;
    llvm::DenseSet<const clang::FunctionDecl*> active_;
};

}  // namespace

std::vector<Misuse> find_misuses(const clang::FunctionDecl& variant, const std::vector<Promise>& promises,
                                 const IsReadable& is_readable) {
    const auto is_declared = [](const Promise& promise) { return promise.owner < 0; };
    if (!is_readable(variant) || variant.getNumParams() != llvm::count_if(promises, is_declared)) {
        return {};
    }
    return Walker(variant, promises, is_readable).misuses;
}

}  // namespace tutti::tool
