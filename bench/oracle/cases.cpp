#include "cases.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <limits>
#include <memory>
#include <random>
#include <set>
#include <utility>

#include "../../examples/spmv/matrix_market.hpp"
#include "../../examples/spmv/product.hpp"
#include "components.hpp"

namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A value in band `band` of `bands` equal ones on a logarithmic scale. Bands keep few draws spread out.
double draw(std::mt19937& random, double low, double high, int band = 0, int bands = 1) {
    // The standard distributions differ between libraries, and the engine does not.
    const double fraction = std::ldexp(static_cast<double>(random()), -32);
    return low * std::pow(high / low, (band + fraction) / bands);
}

struct Shape {
    int m;
    int n;
    int k;

    std::int64_t work() const { return std::int64_t{m} * n * k; }
    bool operator==(const Shape&) const = default;
};

std::vector<double> dense(int rows, int cols) {
    std::minstd_rand random(rows + cols);
    std::vector<double> elements(static_cast<std::size_t>(rows) * cols);
    std::ranges::generate(elements, [&] { return std::ldexp(static_cast<double>(random()), -30) - 1; });
    return elements;
}

Run gemm_run(Shape shape) {
    const auto [m, n, k] = shape;
    return
        [shape, a = dense(m, k), b = dense(k, n), c = std::vector<double>(static_cast<std::size_t>(m) * n)](
            int repeats, std::vector<double>* result) mutable {
            if (result != nullptr) {
                std::ranges::fill(c, std::numeric_limits<double>::quiet_NaN());
            }
            const auto start = Clock::now();
            for (int repeat = 0; repeat < repeats; ++repeat) {
                gemm(shape.m, shape.n, shape.k, a, b, c);
            }
            const double seconds = seconds_since(start);
            if (result != nullptr) {
                *result = c;
            }
            return seconds / repeats;
        };
}

Run spmv_run(SparseMatrix matrix, int iterations) {
    return [matrix = std::move(matrix), iterations](int repeats, std::vector<double>* result) {
        double seconds = 0;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            Product product(matrix);  // anew, so that no run finds its data already on a device
            const auto start = Clock::now();
            product.iterate(iterations);
            const auto y = product.y.read();
            seconds += seconds_since(start);
            if (result != nullptr) {
                result->assign(y.begin(), y.end());
            }
        }
        return seconds / repeats;
    };
}

/// A band of `reach` columns to each side of the diagonal, under `full_rows` rows with no gaps.
SparseMatrix banded(int rows, int reach, int full_rows) {
    std::vector<Entry> entries;
    for (int row = 0; row < rows; ++row) {
        const int row_reach = row < full_rows ? rows : reach;
        for (int col = std::max(0, row - row_reach); col < std::min(rows, row + row_reach + 1); ++col) {
            entries.push_back({row, col, 1.0 / (1 + std::abs(row - col))});
        }
    }
    return assemble(rows, rows, std::move(entries));
}

}  // namespace

Series gemm_series(int max_size, unsigned seed) {
    constexpr int min_size = 4;
    constexpr int bands = 10;
    std::mt19937 random(seed);
    const auto size = [&](int band = 0, int of = 1) {
        return static_cast<int>(std::lround(draw(random, min_size, max_size, band, of)));
    };
    std::vector<Shape> shapes{{min_size, min_size, min_size}, {max_size, max_size, max_size}};
    for (int band = 0; band < bands; ++band) {
        const int side = size(band, bands);
        shapes.push_back({side, side, side});
        shapes.push_back({size(band, bands), size(), size()});
    }
    std::ranges::sort(shapes, {}, &Shape::work);
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());

    Series series{"gemm", {}};
    for (const Shape shape : shapes) {
        series.cases.push_back(
            {std::to_string(shape.m) + " x " + std::to_string(shape.n) + " x " + std::to_string(shape.k),
             shape.m == shape.n && shape.n == shape.k, [shape] { return gemm_run(shape); }});
    }
    return series;
}

std::vector<Series> spmv_series(const std::vector<std::string>& paths, std::int64_t max_entries,
                                int iterations, unsigned seed) {
    std::vector<std::pair<std::string, SparseMatrix>> blocks;
    blocks.reserve(paths.size());
    for (const std::string& path : paths) {
        blocks.emplace_back(std::filesystem::path(path).stem(), read_matrix_market(path));
    }
    if (paths.empty()) {
        blocks = {{"grid", laplacian(9)}, {"band", banded(300, 20, 0)}, {"long_rows", banded(1500, 2, 3)}};
    }

    std::mt19937 random(seed);
    std::vector<Series> all;
    for (auto& [name, matrix] : blocks) {
        const auto block = std::make_shared<const SparseMatrix>(std::move(matrix));
        const std::int64_t weight = std::max({1, block->entries(), block->rows, block->cols});
        const double most = static_cast<double>(std::max<std::int64_t>(1, max_entries / weight));
        const std::set<std::int64_t> counts{1, std::llround(draw(random, 1, most, 1, 4)),
                                            std::llround(draw(random, 1, most, 2, 4)), std::llround(most)};
        Series& series = all.emplace_back(Series{"spmv", {}});
        for (const std::int64_t copies : counts) {
            series.cases.push_back(
                {name + " x" + std::to_string(copies) + " (" + std::to_string(copies * block->entries()) +
                     ")",
                 true, [=] { return spmv_run(repeat_along_diagonal(*block, copies), iterations); }});
        }
    }
    return all;
}
