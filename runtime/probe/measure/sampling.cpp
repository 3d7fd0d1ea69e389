#include "probe/measure/sampling.hpp"

#include <algorithm>
#include <stdexcept>

namespace tutti::runtime {

Figure figure_of(std::vector<double> samples) {
    std::ranges::sort(samples);
    const auto quantile = [&](double share) {
        const double place = share * static_cast<double>(samples.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        const double above = samples[std::min(below + 1, samples.size() - 1)];
        return samples[below] + (above - samples[below]) * (place - static_cast<double>(below));
    };
    const double median = quantile(0.5);
    return {median, median > 0 ? (quantile(0.75) - quantile(0.25)) / median : 0};
}

Figure time_once(const std::function<Seconds(std::size_t)>& run, const Effort& effort) {
    constexpr std::size_t most_repeats = std::size_t{1} << 40U;
    constexpr Seconds longest_delay = 50 * millisecond;
    // A first run may load code or touch pages, and so be long enough for the wrong reason.
    run(1);
    std::size_t repeats = 1;
    // One delayed run can pass for a long enough one, so a second must bear it out.
    const auto time_at_least = [&] {
        const Seconds took = run(repeats);
        return took < effort.sample || took > longest_delay ? took : run(repeats);
    };
    for (Seconds took = time_at_least(); took < effort.sample; took = time_at_least()) {
        repeats *= took < effort.sample / 16 ? 8 : 2;
        if (repeats > most_repeats) {
            throw std::runtime_error("its time does not grow with its work");
        }
    }
    std::vector<double> samples(static_cast<std::size_t>(effort.samples));
    std::ranges::generate(samples, [&] { return run(repeats) / static_cast<double>(repeats); });
    return figure_of(std::move(samples));
}

}  // namespace tutti::runtime
