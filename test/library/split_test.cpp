// The library's components give the same when each of their variants takes parts beside the sequential one.
#include <gtest/gtest.h>

#include <functional>
#include <numeric>

#include "components.hpp"

namespace {

using Numbers = std::vector<double>;

/// Small whole numbers, whose sums are exact in any order.
Numbers numbers(std::size_t count) {
    Numbers all(count);
    for (std::size_t index = 0; index < count; ++index) {
        all[index] = static_cast<double>(index * index % 11) - 5;
    }
    return all;
}

void expect_the_same_in_parts(const std::string& interface, const std::function<Numbers()>& call) {
    const std::vector<std::string> variants = tutti::variants(interface);
    Numbers whole;
    {
        const tutti::OnlyVariant only(variants[0]);
        whole = call();
    }
    for (const std::string& variant : variants) {
        for (const tutti::Order order : {tutti::Order::as_given, tutti::Order::by_cost}) {
            const tutti::OnlySplit only(
                {{{variants[0], 2}, {variant, 3}, {variant, 0.01}, {variant, 6}}, order});
            tutti::reset_stats();
            EXPECT_EQ(call(), whole) << variant;
            EXPECT_EQ(tutti::stats().split_calls, 1) << variant;
        }
    }
}

}  // namespace

TEST(SplitOnCudaOrOpenCl, Gemm) {
    const Numbers a = numbers(std::size_t{131} * 37);
    const Numbers b = numbers(std::size_t{37} * 53);
    expect_the_same_in_parts("gemm", [&] {
        Numbers c(std::size_t{131} * 53);
        gemm(131, 53, 37, a, b, c);
        return c;
    });
}

TEST(SplitOnCudaOrOpenCl, Stencil) {
    const Numbers in = numbers(std::size_t{211} * 67);
    const tutti::Vector<double> held(in.begin(), in.end());
    expect_the_same_in_parts("stencil", [&] {
        tutti::Vector<double> out(in.size());
        stencil(211, 67, 0.5, 0.25, held, out);
        const auto result = out.read();
        return Numbers(result.begin(), result.end());
    });
}

TEST(SplitOnCudaOrOpenCl, Reduce) {
    const Numbers x = numbers(1000003);
    expect_the_same_in_parts("reduce", [&] {
        Numbers sum = {7};
        ::reduce(static_cast<int>(x.size()), x, sum);
        return sum;
    });
}

TEST(SplitOnCudaOrOpenCl, Spmv) {
    constexpr int rows = 5003;
    std::vector<int> offsets = {0};
    std::vector<int> columns;
    for (int row = 0; row < rows; ++row) {
        const int length = row % 997 == 5 ? 4000 : row > 4000 ? 0 : row % 7;
        columns.resize(columns.size() + static_cast<std::size_t>(length));
        std::iota(columns.end() - length, columns.end(), row % 1000);
        offsets.push_back(static_cast<int>(columns.size()));
    }
    const Numbers values = numbers(columns.size());
    const Numbers x = numbers(rows);
    expect_the_same_in_parts("spmv", [&] {
        Numbers y(rows, 1);
        spmv(rows, rows, offsets.back(), values, offsets, columns, x, y);
        return y;
    });
}
