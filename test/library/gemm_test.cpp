#include <cblas.h>
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <limits>
#include <thread>
#include <vector>

#include "components.hpp"
#include "each_variant.hpp"

namespace {

class Gemm : public EachVariant {
protected:
    struct Problem {
        int m;
        int n;
        int k;
        std::vector<double> a;
        std::vector<double> b;
        std::vector<double> expected;

        /// One element longer than the product, to show that nothing beyond it is written.
        void check() const {
            std::vector<double> c(expected.size(), std::numeric_limits<double>::quiet_NaN());
            c.push_back(7);
            gemm(m, n, k, a, b, c);
            EXPECT_EQ(c.back(), 7);
            c.pop_back();
            EXPECT_EQ(c, expected) << m << " x " << n << " x " << k;
        }
    };

    Problem problem(std::size_t m, std::size_t n, std::size_t k) {
        Problem made{static_cast<int>(m), static_cast<int>(n), static_cast<int>(k),
                     eighths(m * k),      eighths(k * n),      std::vector<double>(m * n)};
        for (std::size_t element = 0; element < m * n; ++element) {
            for (std::size_t p = 0; p < k; ++p) {
                made.expected[element] += made.a[element / n * k + p] * made.b[p * n + element % n];
            }
        }
        return made;
    }
};

TEST_P(Gemm, MultipliesEveryShape) {
    const std::vector<std::array<std::size_t, 3>> shapes{
        {0, 0, 0},    {0, 3, 2},    {3, 0, 2},   {3, 5, 0},   {1, 1, 1},   {4, 4, 4},     {64, 64, 16},
        {63, 65, 17}, {65, 63, 15}, {1, 301, 7}, {301, 1, 7}, {2, 3, 999}, {130, 257, 33}};
    for (const auto [m, n, k] : shapes) {
        problem(m, n, k).check();
    }
    for (int draw = 0; draw < 20; ++draw) {
        const std::array<std::size_t, 3> shape{1 + random_() % 150, 1 + random_() % 150, 1 + random_() % 80};
        problem(shape[0], shape[1], shape[2]).check();
    }
}

TEST_P(Gemm, ServesManyThreadsAndLeavesOpenBlasAsItWas) {
    const Problem shared = problem(97, 110, 120);
    openblas_set_num_threads(3);
    std::vector<std::jthread> callers;
    callers.reserve(3);
    for (int caller = 0; caller < 3; ++caller) {
        callers.emplace_back([&shared, variant = GetParam()] {
            const tutti::OnlyVariant only(variant);
            for (int call = 0; call < 5; ++call) {
                shared.check();
            }
        });
    }
    shared.check();
    callers.clear();
    EXPECT_EQ(openblas_get_num_threads(), 3);
}

INSTANTIATE_TEST_SUITE_P(Library, Gemm,
                         testing::Values("gemm_loops", "gemm_openblas", "gemm_openmp", "gemm_cublas",
                                         "gemm_opencl"),
                         EachVariant::name);

}  // namespace
