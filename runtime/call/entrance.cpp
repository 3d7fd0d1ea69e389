#include "call/entrance.hpp"

#include <omp.h>

#include "call/adoption.hpp"
#include "call/eligibility.hpp"
#include "call/execution.hpp"
#include "call/submission.hpp"
#include "ranks/calls.hpp"
#include "split/forcing.hpp"
#include "target/frame.hpp"
#include "target/team_size.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// After about this much work by shortcuts, a call goes the long way, to be timed and chosen anew.
constexpr int microseconds_between_reviews = 1024;

struct Commuter {
    int microseconds_to_review = microseconds_between_reviews;
    std::size_t lane = 0;  ///< zero until the thread first takes a shortcut
    std::uint64_t reviews = 0;
};

thread_local Commuter commuter;

/// Whether the variant can be handed the operand as it is. Anything doubtful is left to the engine's checks.
bool is_plain(const tutti_parameter& parameter, const tutti_argument& operand, bool any_is_adopted) {
    constexpr std::uint64_t too_large = 1U << 24U;
    const auto last_row = static_cast<std::uint64_t>(operand.rows) - 1;
    const auto cols = static_cast<std::uint64_t>(operand.cols);
    const auto stride = static_cast<std::uint64_t>(operand.row_stride);
    const std::uint64_t reach = last_row * stride + cols;
    const auto begin = reinterpret_cast<std::uintptr_t>(operand.data);
    // An unknown length is -1, which as unsigned exceeds any reach.
    return operand.storage == nullptr && begin != 0 && operand.held_rows < 0 &&
           (last_row | (cols - 1) | stride) < too_large &&
           reach <= static_cast<std::uint64_t>(operand.held_cols) &&
           (stride == cols || parameter.stride_group != 0) &&
           !(any_is_adopted && may_be_adopted(begin, begin + reach * operand.element_bytes));
}

/// Of all that the choice depends on; zero if the call can take no shortcut.
std::uint64_t shortcut_key(const Invocation& invocation, const Shortcuts& shortcuts) {
    const tutti_interface& interface = invocation.interface;
    const bool any_is_adopted = adopted_up_to != 0;
    for (std::size_t index = 0; index < interface.parameter_count; ++index) {
        if (is_operand(interface.parameters[index]) &&
            !is_plain(interface.parameters[index], invocation.arguments[index], any_is_adopted)) {
            return 0;
        }
    }
    std::uint64_t key =
        shortcuts.salt() ^ only_variants_key() ^ static_cast<std::uint64_t>(omp_in_parallel());
    for (std::size_t index = 0; index < interface.context_count; ++index) {
        key = mix_roughly(key, invocation.context[index], interface.context[index].meaning, 2);
    }
    for (std::size_t index = 0; invocation.allowed != nullptr && index < interface.variant_count; ++index) {
        key = invocation.allowed[index] != 0 ? key : mix(key, index << 32U);
    }
    return mix(key, 0) | std::uint64_t{1} << 23U;
}

void run_by_shortcut(const Invocation& invocation, Shortcuts& shortcuts, std::size_t index) {
    static std::atomic<std::size_t> lanes_given = 0;
    static Space& host = lasting_host_space();
    const tutti_variant& variant = invocation.interface.variants[index];
    try {
        Frame frame(variant, host, host_space, 1);
        frame.enter([&] {
            const TeamSize alone(1);
            std::optional<ExactTeams> exact;
            if (variant.target == TUTTI_OPENMP) [[unlikely]] {
                exact.emplace();
            }
            variant.run(invocation.arguments);
        });
    } catch (...) {
        throw Error(describe_failure(invocation.interface, variant));
    }
    commuter.lane = commuter.lane != 0 ? commuter.lane : ++lanes_given;
    shortcuts.count_call(index, commuter.lane);
}

/// Says whether the call has run; if not, what the engine should know of it.
bool take_shortcut(const Invocation& invocation, std::uint64_t& key, int& stands_for_calls) {
    Registration* registered = find_registration(invocation.interface);
    if (registered == nullptr || Frame::current() != nullptr || Monitor::has_broken ||
        Wishes<OnlyVariant>::is_key_stale() ||
        (invocation.split != nullptr && (invocation.interface.has_costs != 0 || has_only_split()))) {
        return false;
    }
    key = shortcut_key(invocation, registered->shortcuts);
    const std::optional<Shortcuts::Way> way = key != 0 ? registered->shortcuts.find(key) : std::nullopt;
    if (!way || (invocation.allowed != nullptr && invocation.allowed[way->index] == 0)) {
        return false;
    }
    commuter.microseconds_to_review -= way->microseconds;
    if (commuter.microseconds_to_review < 0) {
        // At a fixed interval, a loop of calls could have the same one reviewed every time.
        commuter.microseconds_to_review =
            microseconds_between_reviews / 2 +
            static_cast<int>(mix(1, ++commuter.reviews) % microseconds_between_reviews);
        stands_for_calls = microseconds_between_reviews / way->microseconds;
        return false;
    }
    run_by_shortcut(invocation, registered->shortcuts, way->index);
    return true;
}

}  // namespace

void invoke(const Invocation& invocation) {
    if (is_intercepted(invocation.interface)) {
        return Intercepting::current->take(invocation);
    }
    if (const Shadower shadow = shadower) [[unlikely]] {
        if (is_collective(invocation)) {
            return invoke_collectively(invocation);
        }
        shadow(invocation);
    }
    std::uint64_t key = 0;
    int stands_for_calls = 0;
    if (take_shortcut(invocation, key, stands_for_calls)) {
        return;
    }
    if (is_collective(invocation)) [[unlikely]] {
        return invoke_collectively(invocation);
    }
    make_call(invocation, {std::nullopt, key, stands_for_calls});
}

}  // namespace tutti::runtime

[[gnu::flatten]] void tutti::detail::call(const tutti_interface* interface, const tutti_argument* arguments,
                                          const double* context, const unsigned char* allowed) {
    runtime::invoke({*interface, arguments, context, allowed});
}

[[gnu::flatten]] void tutti::detail::call_or_split(const tutti_interface* interface,
                                                   const tutti_argument* arguments, const double* context,
                                                   const unsigned char* allowed, const tutti_split* split) {
    runtime::invoke({*interface, arguments, context, allowed, split});
}
