#include "perfmodel/trend.hpp"

#include <bit>
#include <limits>
#include <numeric>
#include <optional>

namespace tutti::runtime {
namespace {

using Term = Trend::Term;

constexpr std::size_t most_terms = 5;

/// The axes in [first, last) along which the observations lie far enough apart to show a slope.
std::vector<std::size_t> varying_axes(std::span<const Observation> observations, std::size_t first,
                                      std::size_t last) {
    std::vector<std::size_t> axes;
    for (std::size_t axis = first; axis < last; ++axis) {
        const auto along = [&](const Observation& seen) { return seen.at.octaves[axis]; };
        const auto [lowest, highest] = std::ranges::minmax_element(observations, {}, along);
        if (along(*highest) - along(*lowest) > 0.1) {
            axes.push_back(axis);
        }
    }
    return axes;
}

/// Simplest first: the constant, products of up to three sizes, squares and cubes, then those times a hint.
std::vector<Term> possible_terms(std::span<const Observation> observations) {
    const Point& shape = observations.front().at;
    const std::vector<std::size_t> sizes = varying_axes(observations, 0, shape.sizes);
    std::vector<Term> terms(1);
    const unsigned all = (1U << sizes.size()) - 1;
    for (int factors = 1; factors <= static_cast<int>(sizes.size()); ++factors) {
        for (unsigned subset = 1; subset <= all; ++subset) {
            if (std::popcount(subset) == factors && (factors <= 3 || subset == all)) {
                Term& term = terms.emplace_back();
                for (std::size_t i = 0; i < sizes.size(); ++i) {
                    term.powers[sizes[i]] = (subset >> i) & 1U;
                }
            }
        }
    }
    for (const double power : {2, 3}) {
        for (const std::size_t axis : sizes) {
            terms.emplace_back().powers[axis] = power;
        }
    }
    const std::size_t without_hints = terms.size();
    for (const std::size_t hint : varying_axes(observations, shape.sizes, shape.axes)) {
        for (std::size_t index = 0; index < without_hints; ++index) {
            terms.push_back(terms[index]);
            terms.back().powers[hint] = 1;
        }
    }
    return terms;
}

/// Indices of terms.
struct Selection {
    std::array<std::size_t, most_terms> indices{};
    std::size_t count = 0;

    bool operator==(const Selection&) const = default;
};

struct Fit {
    Selection terms;
    std::array<double, most_terms> coefficients{};
    double error = std::numeric_limits<double>::infinity();
};

/// The normal equations of "every prediction over its observation is one", with unit columns.
class LeastSquares {
public:
    LeastSquares(const std::vector<Term>& terms, std::span<const Observation> observations)
        : observations_(observations) {
        std::vector<double> ones;
        ones.reserve(observations.size());
        for (const Observation& seen : observations) {
            ones.push_back(std::sqrt(seen.weight));
            total_ += seen.weight;
        }
        for (const Term& term : terms) {
            std::vector<double>& column = columns_.emplace_back(ones);
            for (std::size_t row = 0; row < column.size(); ++row) {
                column[row] *= term.value(observations[row].at) / observations[row].seconds;
            }
            norms_.push_back(std::sqrt(dot(column, column)));
            for (double& entry : column) {
                entry /= norms_.back();
            }
            targets_.push_back(dot(column, ones));
        }
        products_.assign(terms.size() * terms.size(), -1);
    }

    /// Nothing if the terms are alike on these observations, or one would need a negative coefficient.
    std::optional<Fit> solve(const Selection& selection) {
        const auto& [terms, size] = selection;
        std::array<std::array<double, most_terms + 1>, most_terms> rows{};
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t j = 0; j < size; ++j) {
                rows[i][j] = product(terms[i], terms[j]);
            }
            rows[i][size] = targets_[terms[i]];
        }
        for (std::size_t pivot = 0; pivot < size; ++pivot) {
            if (rows[pivot][pivot] < 1e-6) {
                return std::nullopt;
            }
            for (std::size_t i = 0; i < size; ++i) {
                const double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
                for (std::size_t j = pivot; j <= size; ++j) {
                    rows[i][j] -= factor * rows[pivot][j];
                }
            }
        }
        Fit fit{selection, {}, total_};
        for (std::size_t i = 0; i < size; ++i) {
            const double solution = rows[i][size] / rows[i][i];
            if (!(solution > 0)) {
                return std::nullopt;
            }
            fit.coefficients[i] = solution / norms_[terms[i]];
            fit.error -= solution * targets_[terms[i]];
        }
        // No term is worth adding to explain less than the noise of a measurement.
        fit.error = std::max(fit.error, 0.0) + 1e-4 * total_;
        return fit;
    }

    /// Whether each term makes up a good part of several samples. One that a single spike calls for would be
    /// extended far beyond it.
    bool is_borne_out(const Fit& fit) const {
        constexpr int fewest_samples = 3;
        constexpr double good_part = 0.25;
        for (std::size_t i = 0; i < fit.terms.count; ++i) {
            const std::size_t term = fit.terms.indices[i];
            int samples = term == 0 ? fewest_samples : 0;
            for (std::size_t row = 0; row < observations_.size() && samples < fewest_samples; ++row) {
                samples += fit.coefficients[i] * norms_[term] * columns_[term][row] > good_part
                               ? observations_[row].samples
                               : 0;
            }
            if (samples < fewest_samples) {
                return false;
            }
        }
        return true;
    }

private:
    static double dot(const std::vector<double>& left, const std::vector<double>& right) {
        return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    }

    double product(std::size_t i, std::size_t j) {
        double& known = products_[std::min(i, j) * columns_.size() + std::max(i, j)];
        if (known < 0) {
            known = dot(columns_[i], columns_[j]);
        }
        return known;
    }

    std::span<const Observation> observations_;
    std::vector<std::vector<double>> columns_;
    std::vector<double> norms_;
    std::vector<double> targets_;
    std::vector<double> products_;
    double total_ = 0;
};

/// The best fit that adds one term to `from`, or exchanges one; `from` itself if none is clearly better.
Fit improve(const Fit& from, LeastSquares& problem, std::size_t term_count, std::size_t size_limit) {
    Fit best = from;
    for (std::size_t term = 0; term < term_count; ++term) {
        if (std::ranges::count(std::span(from.terms.indices).first(from.terms.count), term) > 0) {
            continue;
        }
        for (std::size_t slot = 0; slot <= from.terms.count && slot < size_limit; ++slot) {
            Selection terms = from.terms;
            terms.count = std::max(terms.count, slot + 1);
            terms.indices[slot] = term;
            const std::optional<Fit> fit = problem.solve(terms);
            if (fit && fit->error < 0.9 * from.error && fit->error < 0.98 * best.error &&
                problem.is_borne_out(*fit)) {
                best = *fit;
            }
        }
    }
    return best;
}

}  // namespace

double Trend::Term::value(const Point& point) const {
    const std::span used = std::span(powers).first(point.axes);
    return std::exp2(std::inner_product(used.begin(), used.end(), point.octaves.begin(), 0.0));
}

Trend Trend::fit(std::span<const Observation> observations) {
    Trend trend;
    if (observations.empty()) {
        return trend;
    }
    const std::vector<Term> terms = possible_terms(observations);
    LeastSquares problem(terms, observations);
    const std::size_t size_limit = std::min(most_terms, observations.size() / 2 + 1);
    Fit fit = problem.solve({{0}, 1}).value_or(Fit());
    for (std::size_t step = 0; step < 2 * most_terms; ++step) {
        const Fit better = improve(fit, problem, terms.size(), size_limit);
        if (better.terms == fit.terms) {
            break;
        }
        fit = better;
    }
    for (std::size_t i = 0; i < fit.terms.count; ++i) {
        trend.terms_.push_back({terms[fit.terms.indices[i]].powers, fit.coefficients[i]});
    }
    return trend;
}

Seconds Trend::at(const Point& point) const {
    Seconds sum = 0;
    for (const Term& term : terms_) {
        sum += term.coefficient * term.value(point);
    }
    return sum > 0 ? sum : 1;
}

bool Trend::depends_on(std::size_t axis) const {
    return std::ranges::any_of(terms_, [&](const Term& term) { return term.powers[axis] != 0; });
}

}  // namespace tutti::runtime
