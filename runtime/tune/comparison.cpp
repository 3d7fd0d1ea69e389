#include "tune/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "tune/reals.hpp"

namespace tutti::runtime {
namespace {

using Bytes = std::span<const std::byte>;

template <class Number>
Number number_at(Bytes bytes, std::size_t index) {
    Number number{};
    std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
    return number;
}

template <class Number>
std::string numbers_text(Bytes element) {
    std::vector<Number> parts(element.size() / sizeof(Number));
    std::memcpy(parts.data(), element.data(), element.size());
    return parts.size() == 1 ? fmt::format("{}", parts[0]) : fmt::format("({})", fmt::join(parts, ", "));
}

std::string text_of(tutti_numbers numbers, Bytes element) {
    if (std::string text;
        visit_reals(numbers, [&]<class Real>(Real) { text = numbers_text<Real>(element); })) {
        return text;
    }
    if (numbers == TUTTI_BYTES || element.size() > sizeof(std::uint64_t)) {
        constexpr std::size_t most_shown = 32;
        const std::span shown(reinterpret_cast<const unsigned char*>(element.data()),
                              std::min(element.size(), most_shown));
        return fmt::format("the bytes {:02x}{}", fmt::join(shown, " "),
                           element.size() > most_shown ? " ..." : "");
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, element.data(), element.size());
    const std::size_t unused = 64 - 8 * element.size();
    return numbers == TUTTI_SIGNED ? std::to_string(static_cast<std::int64_t>(bits << unused) >> unused)
                                   : std::to_string(bits);
}

template <class Differs>
std::optional<Difference> find(const tutti_argument& operand, Bytes expected, Bytes found, Differs differs) {
    const std::size_t size = operand.element_bytes;
    std::optional<Difference> first;
    for (std::size_t index = 0; index < expected.size() / size; ++index) {
        const Bytes wanted = expected.subspan(index * size, size);
        const Bytes got = found.subspan(index * size, size);
        if (!differs(wanted, got)) {
            continue;
        }
        if (!first) {
            first = {index, 0, text_of(operand.numbers, got), text_of(operand.numbers, wanted)};
        }
        ++first->count;
    }
    return first;
}

template <class Real>
bool reals_differ(Bytes wanted, Bytes got, double allowed) {
    for (std::size_t part = 0; part < wanted.size() / sizeof(Real); ++part) {
        const auto one = number_at<Real>(wanted, part);
        const auto other = number_at<Real>(got, part);
        if (one != other && !(std::isnan(one) && std::isnan(other)) && !(std::abs(one - other) <= allowed)) {
            return true;
        }
    }
    return false;
}

}  // namespace

double largest_magnitude(tutti_numbers numbers, Bytes elements) {
    double largest = 0;
    visit_reals(numbers, [&]<class Real>(Real) {
        for (std::size_t index = 0; index < elements.size() / sizeof(Real); ++index) {
            const auto magnitude = static_cast<double>(std::abs(number_at<Real>(elements, index)));
            largest = std::isfinite(magnitude) ? std::max(largest, magnitude) : largest;
        }
    });
    return largest;
}

std::optional<Difference> compare(const tutti_argument& operand, Bytes expected, Bytes found,
                                  double tolerance, double scale) {
    if (!are_reals(operand.numbers)) {
        return find(operand, expected, found,
                    [](Bytes wanted, Bytes got) { return !std::ranges::equal(wanted, got); });
    }
    tolerance = tolerance >= 0 ? tolerance : (operand.numbers == TUTTI_FLOATS ? 1e-4 : 1e-10);
    std::optional<Difference> first;
    visit_reals(operand.numbers, [&]<class Real>(Real) {
        first = find(operand, expected, found, [&](Bytes wanted, Bytes got) {
            return reals_differ<Real>(wanted, got, tolerance * scale);
        });
    });
    if (first) {
        first->tolerance = tolerance;
    }
    return first;
}

std::string element_name(const std::string& name, const tutti_argument& operand, std::int64_t row_length,
                         std::int64_t index) {
    return operand.rows > 1 && index >= 0 && row_length > 0
               ? fmt::format("{}[{}][{}]", name, index / row_length, index % row_length)
               : fmt::format("{}[{}]", name, index);
}

}  // namespace tutti::runtime
