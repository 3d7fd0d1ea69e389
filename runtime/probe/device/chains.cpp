#include "probe/device/chains.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <type_traits>

#include "probe/device/checking.hpp"

namespace tutti::runtime::devices {
namespace {

constexpr std::size_t start_count = 64;

/// It matches CHEAP and COSTLY. Since the results depend on it, their check also proves the count of
/// operations.
struct Shape {
    std::size_t chains;
    std::size_t steps;
};

template <class Lane>
Shape shape_of(const Chain& chain) {
    if (chain.operation <= Operation::mad) {
        return {sizeof(Lane) * chain.width > 64 ? 4U : 8U, chain.width > 4 ? 2 : 16 / chain.width};
    }
    return {chain.width > 4 ? 2U : 4U, 1};
}

template <class Lane>
struct Operands {
    Lane a;
    Lane b;
};

Word step(Operation operation, Word x, Word next, Operands<Word> operands) {
    switch (operation) {
        case Operation::add:
            return x + next;
        case Operation::multiply:
            return x * next;
        case Operation::mad:
            return x * operands.a + next;
        default:
            return operands.a / x;
    }
}

template <class Real>
Real step(Operation operation, Real x, Real /*next*/, Operands<Real> operands) {
    switch (operation) {
        case Operation::add:
            return x + operands.b;
        case Operation::multiply:
            return x * operands.a;
        case Operation::mad:
            return x * operands.a + operands.b;
        case Operation::divide:
            return operands.b / x;
        case Operation::sqrt:
            return std::sqrt(x + operands.b);
        case Operation::sin:
            return std::sin(x + operands.b);
        case Operation::exp:
            return std::exp(-x);
        default:
            return std::log(x + operands.b);
    }
}

/// Integers are odd, so that their products never become zero, and small enough to be divisors.
template <class Lane>
std::vector<Lane> starts_for(std::size_t width) {
    std::vector<Lane> starts(start_count * width);
    for (std::size_t at = 0; at < starts.size(); ++at) {
        const auto odd = static_cast<Lane>((scrambled(at) % 65536) | 1U);
        starts[at] = std::is_integral_v<Lane> ? odd : static_cast<Lane>(0.25 + odd / 131072.0);
    }
    return starts;
}

/// The results of the first items, after which they repeat.
template <class Lane>
std::vector<Lane> results_on_host(const Chain& chain, const std::vector<Lane>& starts,
                                  Operands<Lane> operands) {
    const Shape shape = shape_of<Lane>(chain);
    std::vector<Lane> results(starts.size());
    std::vector<Lane> values(shape.chains);
    for (std::size_t lane = 0; lane < starts.size(); ++lane) {
        for (std::size_t at = 0; at < shape.chains; ++at) {
            values[at] = starts[(lane + at * chain.width) % starts.size()];
        }
        for (std::size_t done = 0; done < checked_rounds * shape.steps; ++done) {
            for (std::size_t at = 0; at < shape.chains; ++at) {
                values[at] = step(chain.operation, values[at], values[(at + 1) % shape.chains], operands);
            }
        }
        results[lane] = std::accumulate(values.begin(), values.end(), Lane{});
    }
    return results;
}

/// Rounding differs from the host's, and OpenCL promises nothing for the native functions.
template <class Lane>
double tolerance_for(const Chain& chain) {
    if (std::is_integral_v<Lane>) {
        return 0;
    }
    return chain.is_native ? 1e-2 : std::is_same_v<Lane, float> ? 1e-4 : 1e-11;
}

}  // namespace

std::string label_of(const Chain& chain) {
    constexpr std::array names = {"add", "multiply", "mad", "divide", "sqrt", "sin", "exp", "log"};
    return std::string(chain.is_native ? "native " : "") +
           names.at(static_cast<std::size_t>(chain.operation));
}

template <class Lane>
Kernel chain_kernel(Session& session, const Chain& chain) {
    const char* type = std::is_integral_v<Lane> ? "uint" : std::is_same_v<Lane, float> ? "float" : "double";
    std::string name = fmt::format("{}_{}_x{}", type, label_of(chain), chain.width);
    std::ranges::replace(name, ' ', '_');
    const bool is_essential = !std::is_integral_v<Lane> && chain.operation == Operation::mad &&
                              chain.width == native_width<Lane>(session.traits());
    return session.device().kernel(is_essential ? "essential" : "mathematics", name);
}

template <class Lane>
Figure chain_rate(Session& session, const Chain& chain, std::optional<Grid> grid) {
    const Kernel kernel = chain_kernel<Lane>(session, chain);
    Grid used = grid.value_or(session.filling(usual_group_size(kernel)));
    const std::size_t group_bytes = used.group_size * chain.width * sizeof(Lane);
    used.groups = std::clamp<std::size_t>(session.affordable_bytes(SIZE_MAX) / group_bytes, 1, used.groups);
    const std::size_t lanes = used.items() * chain.width;

    // Every factor must show in the checked result, but only 1 keeps the timed products finite.
    const Operands<Lane> checked = {static_cast<Lane>(std::is_integral_v<Lane> ? 1000000007 : 1.03), 2};
    const Operands<Lane> timed = {std::is_integral_v<Lane> ? checked.a : 1, checked.b};

    const std::vector<Lane> starts = starts_for<Lane>(chain.width);
    const Memory start_buffer = session.uploaded(starts);
    const Memory results = session.cleared(lanes * sizeof(Lane));
    session.device().launch(kernel, used, {results, start_buffer, checked.a, checked.b, checked_rounds});
    const std::vector<Lane> right = results_on_host(chain, starts, checked);
    expect_values<Lane>(
        session.device(), kernel.name, results, lanes,
        [&](std::size_t lane) { return right[lane % right.size()]; }, tolerance_for<Lane>(chain));

    const Shape shape = shape_of<Lane>(chain);
    const std::size_t operations =
        lanes * shape.chains * shape.steps * (chain.operation == Operation::mad ? 2 : 1);
    return giga_rate(static_cast<double>(operations),
                     session.time_round(kernel, used, {results, start_buffer, timed.a, timed.b}));
}

template Kernel chain_kernel<float>(Session&, const Chain&);
template Figure chain_rate<Word>(Session&, const Chain&, std::optional<Grid>);
template Figure chain_rate<float>(Session&, const Chain&, std::optional<Grid>);
template Figure chain_rate<double>(Session&, const Chain&, std::optional<Grid>);

}  // namespace tutti::runtime::devices
