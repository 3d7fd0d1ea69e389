// Under `tutti train -- PROGRAM` and `tutti verify -- PROGRAM`: examines the program's calls, on copies of
// their operands, before each is run once for the program itself.

#include <fmt/core.h>
#include <omp.h>

#include <mutex>
#include <unordered_map>

#include "call/eligibility.hpp"
#include "call/entrance.hpp"
#include "call/lifecycle.hpp"
#include "support/notice.hpp"
#include "target/frame.hpp"
#include "tune/link_trials.hpp"
#include "tune/method.hpp"
#include "tutti/members.h"

namespace tutti::runtime {
namespace {

/// Calls of one context may still differ in their data, which matters to results more than to times.
constexpr int verified_per_context = 3;
constexpr std::size_t most_contexts = 1 << 16;

struct Shadow {
    Shadow(const tutti_interface& interface, Examination& examination)
        : examiner(interface, examination), method(method_for(examiner)) {}

    Examiner examiner;
    std::unique_ptr<Method> method;
    std::unordered_map<std::uint64_t, int> calls_by_context;
    Seconds spent = 0;
};

/// Calls in flight would disturb the timing, and be blamed on a variant if they crashed. One that never ends
/// may be waiting for this very thread.
bool wait_for_quiet(Seconds time_left) {
    constexpr Seconds patience_with_a_caller = 1;
    Visit visit;
    Engine& engine = *visit.engine;
    const Sequence next = Engine::next_sequence;
    engine.backlog.clear(visit.lock);
    const bool has_caller =
        std::ranges::any_of(engine.calls, [](const Call& call) { return call.terms.blocking; });
    return monitor().wait(
        visit.lock, [&] { return engine.calls.empty() || engine.calls.front().sequence >= next; },
        has_caller ? patience_with_a_caller : time_left);
}

/// A variant on trial would reach the program's own data through them, and not a copy.
bool has_host_pointers(const tutti_interface& interface) {
    return interface.parameter_count > 0 &&
           std::string_view(interface.parameters[interface.parameter_count - 1].name) == TUTTI_HOST_POINTERS;
}

class Shadowing {
public:
    void consider(const Invocation& invocation) {
        const Terms& terms = examination_.terms;
        if (!terms.shadows || (!terms.verifies && omp_in_parallel() != 0)) {
            return;
        }
        const tutti_interface& interface = invocation.interface;
        const auto [entry, is_new] = shadows_.try_emplace(&interface, interface, examination_);
        Shadow& shadow = entry->second;
        if (has_host_pointers(interface)) {
            if (is_new) {
                notice(
                    fmt::format("{} is passed over: its arguments hold pointers, or it writes globals, "
                                "whose data cannot be copied; make each an operand, or ignore the pointer",
                                shadow.examiner.title));
            }
            return;
        }
        // A budget that is given is for the whole program, and the default is for each interface.
        const Seconds time_left = terms.budget_for(1) - (terms.budget > 0 ? spent_ : shadow.spent);
        if (time_left <= 0 || shadow.calls_by_context.size() >= most_contexts) {
            return;
        }
        int& calls = shadow.calls_by_context[key_of(invocation)];
        if (calls < (terms.verifies ? verified_per_context : 1)) {
            ++calls;
            const Seconds start = now();
            examine(shadow, invocation, time_left);
            shadow.spent += now() - start;
            spent_ += now() - start;
        }
    }

private:
    std::uint64_t key_of(const Invocation& invocation) const {
        const tutti_interface& interface = invocation.interface;
        std::uint64_t key = 1 + only_variants_key();
        for (std::size_t index = 0; index < interface.context_count; ++index) {
            // A fault may show at one size alone, and a time holds for its neighbours.
            const tutti_meaning meaning = interface.context[index].meaning;
            const unsigned bits = meaning != TUTTI_SIZE ? 1 : (examination_.terms.verifies ? 52 : 3);
            key = mix_roughly(key, invocation.context[index], meaning, bits);
        }
        for (std::size_t index = 0; invocation.allowed != nullptr && index < interface.variant_count;
             ++index) {
            key = mix(key, invocation.allowed[index]);
        }
        return key;
    }

    void examine(Shadow& shadow, const Invocation& invocation, Seconds time_left) {
        const Terms& terms = examination_.terms;
        if (!wait_for_quiet(time_left)) {
            return;
        }
        const Seconds deadline = now() + time_left;
        watch_store();
        if (!terms.verifies && !std::exchange(has_trained_links_, true)) {
            train_links(now() + std::min(time_left / 8, 3.0));
        }
        try {
            // Nothing says how long the program's calls are meant to take.
            if (shadow.method->examine({invocation}, {deadline, 1.5 * terms.time_limit}).winners) {
                examination_.logbook.write({Entry::Kind::examined, shadow.examiner.title});
            }
            shadow.examiner.judge_throws();
        } catch (const std::bad_alloc&) {
            notice(fmt::format("a call of {} is passed over: its operands are too large to copy",
                               shadow.examiner.title));
        }
        if (now() > saved_at_ + save_every) {
            Visit().engine->save_models();
            saved_at_ = now();
        }
    }

    /// A program shrugs off a store that it cannot write, but its training has then failed.
    void watch_store() {
        const Visit visit;
        visit.engine->store.when_unwritable = [this, folder = visit.engine->store.folder().string()] {
            examination_.logbook.write({.kind = Entry::Kind::unsaved, .text = folder});
        };
    }

    Examination examination_;
    std::map<const tutti_interface*, Shadow> shadows_;
    Seconds spent_ = 0;
    Seconds saved_at_ = 0;
    bool has_trained_links_ = false;
};

void shadow(const Invocation& invocation) {
    // A call that a variant makes is part of that variant.
    if (Frame::current() != nullptr) {
        return;
    }
    static std::mutex one_at_a_time;
    // To wait would be to hang, if this thread is one that a variant on trial has started.
    const std::unique_lock guard(one_at_a_time, std::try_to_lock);
    if (!guard) {
        return;
    }
    // Never destroyed, since static objects may make calls.
    static auto* const shadowing = new Shadowing;
    shadowing->consider(invocation);
}

[[gnu::constructor]] void shadow_if_supervised() {
    if (!Settings::logbook().empty()) {
        shadower = shadow;
    }
}

}  // namespace
}  // namespace tutti::runtime
