#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <deque>
#include <limits>
#include <vector>

#include "components.hpp"
#include "each_variant.hpp"

namespace {

constexpr double centre = 0.5;
constexpr double neighbour = -0.125;

std::vector<double> reference(int rows, int cols, const std::vector<double>& in) {
    std::vector<double> out = in;
    for (int row = 1; row < rows - 1; ++row) {
        for (int col = 1; col < cols - 1; ++col) {
            const int at = row * cols + col;
            out[at] = centre * in[at] + neighbour * (in[at - 1] + in[at + 1] + in[at - cols] + in[at + cols]);
        }
    }
    return out;
}

class Stencil : public EachVariant {
protected:
    std::vector<double> matrix(int rows, int cols) { return eighths(static_cast<std::size_t>(rows) * cols); }

    static void check(int rows, int cols, const std::vector<double>& in) {
        std::vector<double> out(in.size() + 1, 77);
        stencil(rows, cols, centre, neighbour, in, out);
        EXPECT_EQ(out.back(), 77);
        out.pop_back();
        EXPECT_EQ(out, reference(rows, cols, in)) << rows << " x " << cols;
    }
};

TEST_P(Stencil, StepsEveryShape) {
    for (const int rows : {0, 1, 2, 3, 4, 5, 8, 9, 67}) {
        for (const int cols : {0, 1, 2, 3, 4, 31, 255, 256, 257, 1023, 1024, 1025}) {
            check(rows, cols, matrix(rows, cols));
        }
    }
    for (const int side : {1, 2, 3}) {
        check(300'001, side, matrix(300'001, side));
        check(side, 300'001, matrix(side, 300'001));
    }
}

TEST_P(Stencil, LetsInfinityReachOnlyItsNeighbours) {
    for (const int at : {0, 6, 7, 13, 17, 41}) {
        std::vector<double> in = matrix(6, 7);
        in[at] = std::numeric_limits<double>::infinity();
        check(6, 7, in);
    }
}

TEST_P(Stencil, ReadsAllOfAnInputThatItOverwrites) {
    if (!runs_on_host()) {
        GTEST_SKIP() << "overlapping operands stay on the host";
    }
    constexpr int count = 70 * 90;
    for (const int offset : {0, 100, 101, 200}) {
        std::vector<double> memory = eighths(count + 200);
        const auto expected = reference(70, 90, {memory.begin() + 100, memory.end() - 100});
        stencil(70, 90, centre, neighbour, memory.data() + 100, memory.data() + offset);
        EXPECT_EQ(std::vector(memory.begin() + offset, memory.begin() + offset + count), expected);
    }
}

TEST_P(Stencil, TakesGrowingCallsWithoutWaiting) {
    const std::array sides{5, 60, 333};
    std::deque<tutti::Vector<double>> grids;
    std::deque<tutti::Vector<double>> spares;
    std::vector<std::vector<double>> expected;
    for (const int side : sides) {
        const std::vector<double> start = matrix(side, side);
        expected.push_back(reference(side, side, reference(side, side, start)));
        stencil(side, side, centre, neighbour, grids.emplace_back(start), spares.emplace_back(start.size()));
        stencil(side, side, centre, neighbour, spares.back(), grids.back());
    }
    for (std::size_t call = 0; call < sides.size(); ++call) {
        EXPECT_EQ(on_host(grids[call]), expected[call]);
    }
}

INSTANTIATE_TEST_SUITE_P(Library, Stencil,
                         testing::Values("stencil_cpu", "stencil_openmp", "stencil_cuda", "stencil_opencl"),
                         EachVariant::name);

}  // namespace
