// Under TUTTI_REPRODUCIBLE, the variants that add floating-point numbers give the same bits in every run.
#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#include "components.hpp"
#include "each_variant.hpp"

namespace {

class SameBits : public EachVariant {
protected:
    SameBits() {
        tutti::shutdown();
        setenv("TUTTI_REPRODUCIBLE", "1", 1);
    }

    ~SameBits() override {
        tutti::shutdown();
        unsetenv("TUTTI_REPRODUCIBLE");
    }

    /// Sums of these depend on their order.
    std::vector<double> fractions(std::size_t count) {
        std::vector<double> numbers(count);
        std::ranges::generate(numbers, [this] { return std::uniform_real_distribution(0.0, 1.0)(random_); });
        return numbers;
    }

    /// `compute` fills its argument, which should come out near `expected`.
    template <class Compute>
    static void check(const std::vector<double>& expected, const Compute& compute) {
        std::vector<double> first(expected.size());
        compute(first);
        for (std::size_t at = 0; at < expected.size(); ++at) {
            ASSERT_NEAR(first[at], expected[at], 1e-12 * expected[at]) << "element " << at;
        }
        tutti::shutdown();
        for (int call = 0; call < 5; ++call) {
            std::vector<double> again(expected.size());
            compute(again);
            ASSERT_TRUE(again == first) << "call " << call << " after a restart";
        }
    }
};

using SameProduct = SameBits;
using SameSparseProduct = SameBits;
using SameSum = SameBits;

TEST_P(SameProduct, InEveryRun) {
    // Narrow and deep, which tempts a library to cut the sums themselves.
    constexpr int side = 12;
    constexpr int depth = 5000;
    const std::vector<double> a = fractions(std::size_t{side} * depth);
    const std::vector<double> b = fractions(a.size());
    std::vector<double> expected(std::size_t{side} * side);
    for (int element = 0; element < side * side; ++element) {
        for (int p = 0; p < depth; ++p) {
            expected[element] += a[element / side * depth + p] * b[p * side + element % side];
        }
    }
    check(expected, [&](std::vector<double>& c) { gemm(side, side, depth, a, b, c); });
}

TEST_P(SameSparseProduct, InEveryRun) {
    constexpr int rows = 3000;
    constexpr int cols = 20'000;
    const std::vector<double> x = fractions(cols);
    std::vector<double> values;
    std::vector<int> offsets{0};
    std::vector<int> columns;
    std::vector<double> expected(rows);
    for (int row = 0; row < rows; ++row) {
        // A device shares a long row among many threads.
        int col = 0;
        for (const double value : fractions(row % 500 == 0 ? cols : row % 23)) {
            expected[row] += value * x[col];
            values.push_back(value);
            columns.push_back(col++);
        }
        offsets.push_back(static_cast<int>(values.size()));
    }
    check(expected,
          [&](std::vector<double>& y) { spmv(rows, cols, offsets.back(), values, offsets, columns, x, y); });
}

TEST_P(SameSum, InEveryRun) {
    const std::vector<double> x = fractions(500'003);
    check({static_cast<double>(std::accumulate(x.begin(), x.end(), 0.0L))},
          [&](std::vector<double>& sum) { ::reduce(static_cast<int>(x.size()), x, sum); });
}

INSTANTIATE_TEST_SUITE_P(Library, SameProduct,
                         testing::Values("gemm_loops", "gemm_openblas", "gemm_openmp", "gemm_cublas",
                                         "gemm_opencl"),
                         EachVariant::name);
INSTANTIATE_TEST_SUITE_P(Library, SameSparseProduct,
                         testing::Values("spmv_cpu", "spmv_openmp", "spmv_cuda", "spmv_cusparse",
                                         "spmv_opencl"),
                         EachVariant::name);
INSTANTIATE_TEST_SUITE_P(Library, SameSum,
                         testing::Values("reduce_cpu", "reduce_openmp", "reduce_cuda", "reduce_opencl"),
                         EachVariant::name);

}  // namespace
