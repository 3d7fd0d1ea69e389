#include "clang/regions/verdict.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/FormatVariadic.h>

#include "clang/regions/entry.hpp"

namespace tutti::tool {
namespace {

using namespace clang;

struct Operand {
    const ComponentCall* call;
    unsigned parameter;
    const Expr* argument;
    Memory memory;
    bool is_written;
};

// Whether the scope defines a function that, by its number of parameters, might be a variant.
bool may_define_a_variant(const DeclContext& scope, const Setting& setting) {
    return llvm::any_of(scope.decls(), [&](const Decl* declaration) {
        if (setting.context.getSourceManager().isInSystemHeader(declaration->getLocation())) {
            return false;
        }
        if (isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
            return may_define_a_variant(*cast<DeclContext>(declaration), setting);
        }
        const FunctionDecl* function = declaration->getAsFunction();
        const auto could_serve = [&](const request::Interface& interface) {
            return function->getMinRequiredArguments() <= interface.parameters.size() &&
                   function->getNumParams() >= interface.parameters.size();
        };
        return function != nullptr && function->isThisDeclarationADefinition() && !function->isMain() &&
               llvm::any_of(setting.interfaces, could_serve);
    });
}

// Whether it is a global that no other file can name, in a file from which no variant can.
bool is_hidden_from_variants(const Memory& memory, const Setting& setting) {
    const auto is_shown = [](const Memory::Origin& origin) {
        return origin.kind == Memory::Kind::variable &&
               static_cast<const VarDecl*>(origin.identity)->isExternallyVisible();
    };
    return llvm::none_of(memory.origins, is_shown) &&
           !may_define_a_variant(*setting.context.getTranslationUnitDecl(), setting);
}

// How many extents the rows have that a pointer or an array leads to.
int rank_of(QualType type, const ASTContext& context) {
    const ArrayType* whole = context.getAsArrayType(type);
    type = whole != nullptr ? whole->getElementType() : type->isPointerType() ? type->getPointeeType() : type;
    int rank = 0;
    for (; type->isArrayType(); ++rank) {
        type = context.getAsArrayType(type)->getElementType();
    }
    return rank;
}

class Judge {
public:
    Judge(llvm::ArrayRef<const Stmt*> run, llvm::ArrayRef<const Stmt*> earlier, const Effects& effects,
          const Setting& setting)
        : effects_(effects),
          setting_(setting),
          aliases_(setting.aliases),
          entry_(*run.front(), earlier.empty() ? nullptr : earlier.back(), effects, setting,
                 [this](const Memory& memory) { return may_change(memory); }) {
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
            if (parameter.is_operand &&
                (type->isPointerType() || type->isArrayType() || is_std_vector(type))) {
                operands_.push_back({&call, i, argument, aliases_.behind(argument), parameter.is_written});
            }
        }
    }

    bool may_change(const Memory& memory) const {
        const auto writes_it = [&](std::size_t i) {
            return effects_.accesses[i].is_write && aliases_.may_overlap(touched_[i], memory);
        };
        return llvm::any_of(harmful_, writes_it) || is_written_by_a_call(memory);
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
                return reason_for(
                    effects_.accesses[i],
                    ", which may be part of '" + setting_.text_of(*operand.argument) + "'" +
                        (aliases_.has_hidden_parts() ? ", for all that the function's #if lines show" : ""));
            }
        }
        const auto is_of_another = [&](const ComponentCall& one) {
            return one.interface != operand.call->interface;
        };
        if (Aliases::names_a_global(operand.memory) && is_written_by_a_call(operand.memory) &&
            (effects_.has_calls_in_callees || llvm::any_of(effects_.calls, is_of_another)) &&
            !is_hidden_from_variants(operand.memory, setting_)) {
            return Reason{"'" + setting_.text_of(*operand.argument) +
                              "' is a global, which another component's variants might read",
                          operand.argument->getBeginLoc()};
        }
        return std::nullopt;
    }

    void leave_out(const Operand& operand, const Reason& reason, const std::string& turn = {}) {
        const std::string text = turn.empty() ? setting_.text_of(*operand.argument) : turn;
        const bool is_array = operand.call->interface->parameters[operand.parameter].has_extent;
        if (is_array &&
            llvm::none_of(verdict_.left_out, [&](const LeftOut& one) { return one.text == text; })) {
            verdict_.left_out.push_back({text, reason});
        }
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
        const bool is_untyped = operand.argument->getType()->isVoidPointerType() &&
                                !call.call->getArg(operand.parameter)->getType()->isVoidPointerType();
        const bool is_reshaped = rank_of(operand.argument->getType(), setting_.context) !=
                                 rank_of(call.call->getArg(operand.parameter)->getType(), setting_.context);
        if (!parameter.can_be_counted || is_untyped || is_reshaped ||
            (parameter.is_risky_to_count && !call.guards.empty())) {
            return Reason{"the size of " + text + " cannot be worked out where the run begins", place};
        }
        for (const std::int64_t index : parameter.size_depends_on) {
            const Expr* argument = call.call->getArg(static_cast<unsigned>(index));
            const bool is_read = call.interface->parameters[static_cast<std::size_t>(index)].is_operand;
            if (isa<CXXDefaultArgExpr>(argument) || bare(argument)->getType()->isFloatingType() ||
                (is_read && is_written_by_a_call(aliases_.behind(argument)))) {
                return Reason{"the size of " + text + " cannot be worked out where the run begins", place};
            }
            if (std::optional<Reason> fault = entry_.unsteadiness_of(argument, !call.guards.empty())) {
                return fault;
            }
        }
        return std::nullopt;
    }

    void take(const Operand& operand) {
        std::vector<Turn> turns;
        std::optional<Reason> fault = fault_in_size(operand);
        fault = fault ? fault : entry_.find_turns(operand.argument, !operand.call->guards.empty(), turns);
        if (fault) {
            return leave_out(operand, *fault);
        }
        for (const Turn& turn : turns) {
            // A later turn may never come, and is then no surer than a call that is not made.
            if (turn.is_first || (exposed_.empty() && !effects_.has_calls_in_callees)) {
                verdict_.arrays.push_back({turn.text, operand.call, operand.parameter});
            } else {
                leave_out(operand,
                          {"no call is sure to get '" + turn.text + "', so its size is not sure",
                           operand.argument->getBeginLoc()},
                          turn.text);
            }
        }
    }

    const Effects& effects_;
    const Setting& setting_;
    const Aliases& aliases_;
    RunEntry entry_;
    std::vector<Memory> touched_;  // by each access
    std::vector<std::size_t> harmful_;
    std::vector<Operand> operands_;
    std::vector<const ComponentCall*> exposed_;  // the calls with an operand that the host may touch
    Verdict verdict_;
};

}  // namespace

std::string Setting::text_of(const Stmt& statement) const {
    const llvm::StringRef text =
        Lexer::getSourceText(CharSourceRange::getTokenRange(statement.getSourceRange()),
                             context.getSourceManager(), context.getLangOpts());
    // A macro such as `1 << 20` looks like one word, and would not multiply as one.
    const Expr* outermost = isa<Expr>(statement) ? cast<Expr>(statement).IgnoreImplicit() : nullptr;
    const bool hides_a_sign =
        isa_and_nonnull<BinaryOperator, ConditionalOperator>(outermost) &&
        (isa<BinaryOperator>(outermost) ? outermost->getExprLoc()
                                        : cast<ConditionalOperator>(outermost)->getQuestionLoc())
            .isMacroID();
    return hides_a_sign && !text.empty() ? "(" + text.str() + ")" : text.str();
}

Verdict judge(llvm::ArrayRef<const Stmt*> run, llvm::ArrayRef<const Stmt*> earlier, const Effects& effects,
              const Setting& setting) {
    return Judge(run, earlier, effects, setting).verdict();
}

}  // namespace tutti::tool
