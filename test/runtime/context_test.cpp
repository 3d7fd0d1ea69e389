#include "perfmodel/context.hpp"

#include <gtest/gtest.h>

#include <numeric>

using namespace tutti::runtime;

namespace {

template <class Index>
double spread_of(const std::vector<Index>& lengths, Index first = 0) {
    std::vector<Index> offsets = {first};
    std::inclusive_scan(lengths.begin(), lengths.end(), std::back_inserter(offsets), std::plus(), first);
    return row_length_spread(tutti_vector_argument(offsets.data(), sizeof(Index), std::ssize(offsets)));
}

}  // namespace

TEST(RowLengthSpread, IsOneForEqualRowsAndForNoEntries) {
    EXPECT_DOUBLE_EQ(spread_of(std::vector(100000, 7)), 1);
    EXPECT_DOUBLE_EQ(spread_of(std::vector(100, 0)), 1);
    EXPECT_DOUBLE_EQ(spread_of(std::vector<int>()), 1);
}

TEST(RowLengthSpread, FindsOneLongRowAmongAMillion) {
    std::vector<std::int64_t> lengths(1000000, 4);
    lengths[123456] = 1000000;
    const double entries = 4 * 999999.0 + 1e6;
    const double exact = (16 * 999999.0 + 1e12) / entries / (entries / 1e6);
    EXPECT_NEAR(spread_of(lengths) / exact, 1, 0.03);
    EXPECT_NEAR(spread_of(lengths, std::int64_t{1}) / exact, 1, 0.03);
}

TEST(RowLengthSpread, FollowsRowsThatGrowOrShrink) {
    std::vector<int> lengths(4000);
    std::iota(lengths.begin(), lengths.end(), 0);
    EXPECT_NEAR(spread_of(lengths), 4.0 / 3, 0.01);
    std::ranges::reverse(lengths);
    EXPECT_NEAR(spread_of(lengths), 4.0 / 3, 0.01);
}

TEST(RowLengthSpread, IsSafeOnOffsetsThatMakeNoSense) {
    const double spread = spread_of(std::vector{2000000000, -2000000000, -5, 1000000000, 7});
    EXPECT_TRUE(std::isfinite(spread) && spread >= 1);
}

TEST(ContextLayout, SortsValuesIntoSizesHintsAndCategories) {
    const std::array<tutti_context_item, 4> items = {
        {{"steps", TUTTI_HINT}, {"mode", TUTTI_CATEGORY}, {"n", TUTTI_SIZE}, {"flag", TUTTI_CATEGORY}}};
    const tutti_parameter offsets = {"offsets", TUTTI_READ, TUTTI_CSR_OFFSETS, 0, 0};
    const ContextLayout layout(
        {"f", &offsets, 1, items.data(), items.size(), nullptr, 0, nullptr, nullptr, -1, 0, 0});
    EXPECT_EQ(layout.hint_names(), (std::vector<std::string>{"spread(offsets)", "steps"}));

    const std::array<double, 5> values = {8, -3, 1024, 0, 2};
    const Point point = layout.point_of(values);
    EXPECT_EQ(std::vector(point.octaves.begin(), point.octaves.begin() + point.axes),
              (std::vector<double>{10, 1, 3}));
    EXPECT_EQ(layout.category_of(values), "mode=-3");
    EXPECT_EQ(layout.key_of(values), layout.key_of(std::array<double, 5>{8, -3, 1025, 0, 2}));
    EXPECT_NE(layout.key_of(std::array<double, 5>{8, 1000, 1024, 0, 2}),
              layout.key_of(std::array<double, 5>{8, 1001, 1024, 0, 2}));
}
