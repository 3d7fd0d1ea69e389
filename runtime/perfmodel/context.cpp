#include "perfmodel/context.hpp"

#include <fmt/core.h>

#include <utility>

namespace tutti::runtime {
namespace {

/// Searches outwards from a guess, since each far step is a cache miss.
template <class Index>
std::size_t row_of(double entry, std::span<const Index> offsets, std::size_t guess) {
    const auto starts_by_entry = [&](std::size_t row) { return static_cast<double>(offsets[row]) <= entry; };
    const std::size_t rows = offsets.size() - 1;
    std::size_t row = std::min(guess, rows - 1);
    std::size_t end = row + 1;
    for (std::size_t step = 1; row > 0 && !starts_by_entry(row); step *= 2) {
        end = std::exchange(row, row - std::min(row, step));
    }
    for (std::size_t step = 1; end < rows && starts_by_entry(end); step *= 2) {
        row = std::exchange(end, std::min(rows, end + step));
    }
    while (row + 1 < end) {
        const std::size_t middle = (row + end) / 2;
        (starts_by_entry(middle) ? row : end) = middle;
    }
    return row;
}

/// Offsets are running sums, so a search finds the row of any entry, and no row with a large share is missed.
template <class Index>
double spread_of(std::span<const Index> offsets) {
    constexpr double most_probes = 256;
    const auto first = static_cast<double>(offsets.front());
    const double entries = static_cast<double>(offsets.back()) - first;
    // A small matrix is multiplied too soon to repay a closer look.
    const auto probes =
        static_cast<std::size_t>(entries > 0 ? std::clamp(entries / 4096, 4.0, most_probes) : 0);
    double lengths = 0;
    for (std::size_t probe = 0, row = 0; probe < probes; ++probe) {
        const double entry =
            first + (static_cast<double>(probe) + 0.5) * entries / static_cast<double>(probes);
        row = row_of(entry, offsets, row + offsets.size() / (probe == 0 ? 2 * probes : probes));
        lengths += static_cast<double>(offsets[row + 1]) - static_cast<double>(offsets[row]);
    }
    const double mean_length = entries / static_cast<double>(offsets.size() - 1);
    return probes > 0 ? std::max(1.0, lengths / static_cast<double>(probes) / mean_length) : 1;
}

}  // namespace

ContextLayout::ContextLayout(const tutti_interface& interface) {
    for (const tutti_context_item& item : std::span(interface.context, interface.context_count)) {
        names_.emplace_back(item.name);
        meanings_.push_back(item.meaning);
    }
    if (interface.has_costs != 0) {
        names_.insert(names_.end(), {"cost", "wide_cost"});
        meanings_.resize(names_.size(), TUTTI_SIZE);
    }
    const std::size_t before_spreads = names_.size();
    for (std::size_t index = 0; index < interface.parameter_count; ++index) {
        if (interface.parameters[index].role == TUTTI_CSR_OFFSETS) {
            offsets_.push_back(index);
            hints_.push_back(names_.size());
            names_.push_back(fmt::format("spread({})", interface.parameters[index].name));
            meanings_.push_back(TUTTI_HINT);
        }
    }
    for (std::size_t index = 0; index < before_spreads; ++index) {
        const tutti_meaning meaning = meanings_[index];
        (meaning == TUTTI_SIZE ? sizes_ : meaning == TUTTI_HINT ? hints_ : categories_).push_back(index);
    }
    hints_.resize(std::min(hints_.size(), Point::most_hints));
}

std::uint64_t ContextLayout::key_of(std::span<const double> values) const {
    std::uint64_t key = 1;
    // Sizes within 3% share a key. A hint may differ on every call and mean nothing, so it counts for less.
    for (std::size_t index = 0; index < values.size(); ++index) {
        key = mix_roughly(key, values[index], meanings_[index], meanings_[index] == TUTTI_SIZE ? 5 : 2);
    }
    return mix(key, 0);
}

Point ContextLayout::point_of(std::span<const double> values) const {
    std::array<double, Point::most_sizes> sizes{};
    sizes.fill(1);
    for (std::size_t index = 0; index < sizes_.size(); ++index) {
        sizes[std::min(index, sizes.size() - 1)] *= values[sizes_[index]] != 0 ? values[sizes_[index]] : 1;
    }
    std::array<double, Point::most_hints> hints{};
    std::ranges::transform(hints_, hints.begin(), [&](std::size_t index) { return values[index]; });
    return Point::of(std::span(sizes).first(std::min(sizes_.size(), sizes.size())),
                     std::span(hints).first(hints_.size()));
}

std::string ContextLayout::category_of(std::span<const double> values) const {
    std::string category;
    for (const std::size_t index : categories_) {
        if (values[index] != 0) {
            category +=
                fmt::format("{}{}={:.0f}", category.empty() ? "" : ", ", names_[index], values[index]);
        }
    }
    return category;
}

std::vector<std::string> ContextLayout::names_of(const std::vector<std::size_t>& items) const {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), [&](std::size_t index) { return names_[index]; });
    return names;
}

double row_length_spread(const tutti_argument& offsets) {
    const auto count = static_cast<std::size_t>(offsets.cols);
    if (count >= 2 && offsets.element_bytes == sizeof(std::int32_t)) {
        return spread_of(std::span(static_cast<const std::int32_t*>(offsets.data), count));
    }
    if (count >= 2 && offsets.element_bytes == sizeof(std::int64_t)) {
        return spread_of(std::span(static_cast<const std::int64_t*>(offsets.data), count));
    }
    return 1;
}

}  // namespace tutti::runtime
