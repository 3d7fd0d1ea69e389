#include "clang/regions/verdict.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Lexer.h>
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

struct Operand {
    const ComponentCall* call;
    unsigned parameter;
    const Expr* argument;
    Memory memory;
    bool is_written;
};

class Judge {
public:
    Judge(llvm::ArrayRef<const Stmt*> run, llvm::ArrayRef<const Stmt*> earlier, const Effects& effects,
          const Setting& setting)
        : effects_(effects), setting_(setting), aliases_(setting.aliases) {
        add_followed(run.front(), followed_);
        for (const Stmt* statement : earlier.take_back(1)) {
            add_followed(statement, followed_);
        }
        followed_.erase(nullptr);
        for (const Access& access : effects.accesses) {
            touched_.push_back(aliases_.touched_by(access));
        }
    }

    Verdict verdict() {
        verdict_.obstacle = effects_.obstacle                          ? effects_.obstacle
                            : setting_.context.getLangOpts().CPlusPlus ? std::nullopt
                                                                       : effects_.exit;
        llvm::for_each(effects_.calls, [&](const ComponentCall& call) { gather_operands(call); });
        find_harmful_accesses();
        if (verdict_.obstacle) {
            return verdict_;
        }
        std::vector<const Operand*> untouched;
        for (const Operand& operand : operands_) {
            if (const std::optional<Reason> touch = touch_of(operand)) {
                leave_out(operand, *touch);
                exposed_.push_back(operand.call);
            } else {
                untouched.push_back(&operand);
            }
        }
        llvm::for_each(untouched, [&](const Operand* operand) { take(*operand); });
        std::erase_if(verdict_.left_out, [&](const LeftOut& one) {
            return llvm::any_of(verdict_.arrays,
                                [&](const RegionArray& array) { return array.text == one.text; });
        });
        if (verdict_.arrays.empty()) {
            verdict_.obstacle = verdict_.left_out.empty() ? Reason{"its calls have no plain arrays", {}}
                                                          : verdict_.left_out[0].reason;
        }
        return verdict_;
    }

private:
    void gather_operands(const ComponentCall& call) {
        for (unsigned i = 0; i < call.call->getNumArgs(); ++i) {
            const request::InterfaceParameter& parameter = call.interface->parameters[i];
            const Expr* argument = bare(call.call->getArg(i));
            const QualType type = argument->getType();
            const bool is_plain = type->isPointerType() || type->isArrayType() || is_std_vector(type);
            const Memory memory =
                parameter.is_operand && is_plain ? aliases_.behind(argument) : Memory{{}, type};
            const CXXRecordDecl* record = type->getAsCXXRecordDecl();
            const bool is_container =
                record != nullptr && record->getQualifiedNameAsString().starts_with("tutti::");
            if (parameter.is_operand && is_plain) {
                operands_.push_back({&call, i, argument, memory, parameter.is_written});
            }
            if (!is_container && !type->isNullPtrType() && holds_pointers(memory.type) &&
                !verdict_.obstacle) {
                verdict_.obstacle = {"this argument holds pointers, through which the arrays may be reached",
                                     argument->getBeginLoc()};
            }
        }
    }

    // Reading what no call writes is harmless: the host's copy stays good.
    void find_harmful_accesses() {
        for (std::size_t i = 0; i < touched_.size(); ++i) {
            const Access& access = effects_.accesses[i];
            if (access.is_write || effects_.has_calls_in_callees || is_written_by_a_call(touched_[i])) {
                harmful_.push_back(i);
            }
            if (access.is_write && Aliases::may_be_global(touched_[i]) && !verdict_.obstacle &&
                !touches_every_operand(touched_[i])) {
                verdict_.obstacle =
                    reason_for(access, ", and a variant that is still running might read that");
            }
        }
    }

    bool touches_every_operand(const Memory& memory) const {
        return llvm::all_of(operands_,
                            [&](const Operand& one) { return aliases_.may_overlap(one.memory, memory); });
    }

    bool is_written_by_a_call(const Memory& memory) const {
        return llvm::any_of(operands_, [&](const Operand& one) {
            return one.is_written && aliases_.may_overlap(one.memory, memory);
        });
    }

    Reason reason_for(const Access& access, const std::string& rest) const {
        const std::string text = setting_.text_of(*access.object);
        const std::string actor = access.through != nullptr
                                      ? "'" + access.through->getDirectCallee()->getNameAsString() + "'"
                                      : "the host";
        return {llvm::formatv("{0} {1} {2}{3}", actor, access.is_write ? "writes" : "reads",
                              text.empty() ? "memory" : "'" + text + "'", rest),
                access.through != nullptr ? access.through->getBeginLoc() : access.object->getBeginLoc()};
    }

    std::optional<Reason> touch_of(const Operand& operand) const {
        for (const std::size_t i : harmful_) {
            if (aliases_.may_overlap(touched_[i], operand.memory)) {
                return reason_for(effects_.accesses[i],
                                  ", which may be part of '" + setting_.text_of(*operand.argument) + "'");
            }
        }
        return std::nullopt;
    }

    void leave_out(const Operand& operand, const Reason& reason) {
        const std::string text = setting_.text_of(*operand.argument);
        const bool is_array = operand.call->interface->parameters[operand.parameter].has_extent;
        if (is_array &&
            llvm::none_of(verdict_.left_out, [&](const LeftOut& one) { return one.text == text; })) {
            verdict_.left_out.push_back({text, reason});
        }
    }

    // Why its value where the run begins may differ from that in the call, or may not be safe to ask for.
    std::optional<Reason> unsteadiness_of(const Expr* expression, const ComponentCall& call) const {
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
            const Memory memory = aliases_.touched_by(access);
            const auto is_changed = [&](std::size_t i) {
                return effects_.accesses[i].is_write && aliases_.may_overlap(touched_[i], memory);
            };
            if (llvm::any_of(harmful_, is_changed) || is_written_by_a_call(memory)) {
                return because("may change from one call to the next");
            }
            is_risky = is_risky || access.through != nullptr || !is_surely_there(access.object);
        }
        if (names_inner_declaration(expression)) {
            return because("is not known where the run begins");
        }
        return is_risky && !call.guards.empty()
                   ? std::optional(because("may not be valid unless its call is made"))
                   : std::nullopt;
    }

    bool names_inner_declaration(const Stmt* statement) const {
        const auto* name = dyn_cast_or_null<DeclRefExpr>(statement);
        return name != nullptr
                   ? effects_.declared.contains(dyn_cast<VarDecl>(name->getDecl()))
                   : statement != nullptr && llvm::any_of(statement->children(), [&](const Stmt* child) {
                         return names_inner_declaration(child);
                     });
    }

    bool is_surely_there(const Expr* object) const {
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

    // The arrays that a pointer takes in turn, as when two are swapped.
    std::optional<Reason> add_turns(const Expr* pointer, const ComponentCall& call,
                                    std::set<const VarDecl*>& seen, std::vector<const Expr*>& turns) const {
        pointer = bare(pointer);
        const Expr* vector = vector_in(pointer, "data");
        const VarDecl* variable = variable_of(vector != nullptr ? vector : pointer);
        if (const auto* choice = dyn_cast<ConditionalOperator>(pointer)) {
            const std::optional<Reason> fault = add_turns(choice->getTrueExpr(), call, seen, turns);
            return fault ? fault : add_turns(choice->getFalseExpr(), call, seen, turns);
        }
        if (variable == nullptr || !effects_.assignments.contains(variable) ||
            variable->getType()->isArrayType()) {
            turns.push_back(pointer);
            return unsteadiness_of(pointer, call);
        }
        if (!seen.insert(variable).second) {
            return std::nullopt;
        }
        // A spare pointer that has no value yet is only a way through.
        const bool may_have_value =
            seen.size() == 1 || variable->hasInit() || isa<ParmVarDecl>(variable) || is_passed(variable);
        if (!effects_.declared.contains(variable) && may_have_value) {
            turns.push_back(pointer);
        }
        std::optional<Reason> fault =
            setting_.text_of(*pointer).empty() ? unsteadiness_of(pointer, call) : std::nullopt;
        for (auto [one, end] = effects_.assignments.equal_range(variable); one != end && !fault; ++one) {
            fault = one->second == nullptr ? unsteadiness_of(pointer, call)
                                           : add_turns(one->second, call, seen, turns);
        }
        return fault;
    }

    bool is_passed(const VarDecl* variable) const {
        return llvm::any_of(operands_,
                            [&](const Operand& one) { return variable_of(one.argument) == variable; });
    }

    // An array of a call that is never made may have any size, and so swallow an operand that the host uses.
    bool is_sure_enough(const ComponentCall& call) const {
        const auto runs_only_with_it = [&](const ComponentCall* other) {
            return other == &call ||
                   (call.guards.size() == 1 && !other->guards.empty() && other->guards[0] == call.guards[0] &&
                    isa<ForStmt, WhileStmt>(call.guards[0]));
        };
        return call.guards.empty() ||
               (!effects_.has_calls_in_callees && llvm::all_of(exposed_, runs_only_with_it));
    }

    std::optional<Reason> fault_in_size(const Operand& operand) const {
        const ComponentCall& call = *operand.call;
        const request::InterfaceParameter& parameter = call.interface->parameters[operand.parameter];
        const SourceLocation place = operand.argument->getBeginLoc();
        const std::string text = "'" + setting_.text_of(*operand.argument) + "'";
        if (!is_sure_enough(call)) {
            return Reason{"the call with " + text + " may never be made, so its size is not sure", place};
        }
        if (!parameter.can_be_counted || (parameter.is_risky_to_count && !call.guards.empty())) {
            return Reason{"the size of " + text + " cannot be worked out where the run begins", place};
        }
        for (const std::int64_t index : parameter.size_depends_on) {
            const Expr* argument = call.call->getArg(static_cast<unsigned>(index));
            const bool is_read = call.interface->parameters[static_cast<std::size_t>(index)].is_operand;
            if (isa<CXXDefaultArgExpr>(argument) || bare(argument)->getType()->isFloatingType() ||
                (is_read && is_written_by_a_call(aliases_.behind(argument)))) {
                return Reason{"the size of " + text + " cannot be worked out where the run begins", place};
            }
            if (std::optional<Reason> fault = unsteadiness_of(argument, call)) {
                return fault;
            }
        }
        return std::nullopt;
    }

    void take(const Operand& operand) {
        std::set<const VarDecl*> seen;
        std::vector<const Expr*> turns;
        std::optional<Reason> fault = fault_in_size(operand);
        fault = fault ? fault : add_turns(operand.argument, *operand.call, seen, turns);
        if (fault) {
            return leave_out(operand, *fault);
        }
        for (const Expr* turn : turns) {
            const QualType type = turn->getType();
            // Another turn may never come, and is then no surer than a call that is not made.
            if ((exposed_.empty() || turn == operand.argument) &&
                (type->isPointerType() || type->isArrayType() || is_std_vector(type))) {
                verdict_.arrays.push_back({setting_.text_of(*turn) + (is_std_vector(type) ? ".data()" : ""),
                                           operand.call, operand.parameter});
            }
        }
    }

    const Effects& effects_;
    const Setting& setting_;
    const Aliases& aliases_;
    std::set<const VarDecl*> followed_;
    std::vector<Memory> touched_;  // by each access
    std::vector<std::size_t> harmful_;
    std::vector<Operand> operands_;
    std::vector<const ComponentCall*> exposed_;  // the calls with an operand that the host may touch
    Verdict verdict_;
};

}  // namespace

std::string Setting::text_of(const Stmt& statement) const {
    return Lexer::getSourceText(CharSourceRange::getTokenRange(statement.getSourceRange()),
                                context.getSourceManager(), context.getLangOpts())
        .str();
}

Verdict judge(llvm::ArrayRef<const Stmt*> run, llvm::ArrayRef<const Stmt*> earlier, const Effects& effects,
              const Setting& setting) {
    return Judge(run, earlier, effects, setting).verdict();
}

}  // namespace tutti::tool
