// Calls that are cut into blocks.
#include <array>

#include "kit.hpp"

using testing::ElementsAre;
using testing::HasSubstr;

namespace {

void describe(Arguments given, double* context, unsigned char* /*allowed*/) {
    context[0] = *elements<int>(given[0]);
}

/// y[i] = 100 * (the block's size) + x[i]
class Partition : public TargetTest {
protected:
    void SetUp() override {
        TargetTest::SetUp();
        kit_ = &Kit::make("mark", {parameter("n", TUTTI_VALUE), parameter("x", TUTTI_READ),
                                   parameter("y", TUTTI_OVERWRITE)})
                    .add("mark_one", target(),
                         [](Arguments given) {
                             const int n = *elements<int>(given[0]);
                             for (int i = 0; i < n; ++i) {
                                 elements<int>(given[2])[i] = 100 * n + elements<int>(given[1])[i];
                             }
                         })
                    .done();
    }

    /// Without block sizes, Tutti chooses.
    void mark(int n, tutti::Operand<const int> x, tutti::Operand<int> y, std::vector<std::int64_t> sizes) {
        const int is_free = sizes.empty() ? 1 : 0;
        sizes.resize(2);
        const std::array<tutti_cut, 2> cuts = {
            {{2, TUTTI_COLS, 0, is_free, 0, 0}, {1, TUTTI_COLS, 0, is_free, 0, 0}}};
        const tutti_shape shape = {0, 1, TUTTI_COLS};
        const tutti_partition partition = {cuts.data(), cuts.size(), &shape, 1, describe};
        const std::array arguments = {value(n), x.vector(n), y.vector(n)};
        TUTTI_CALL_IN_BLOCKS(&kit_->interface(), arguments.data(), &partition, sizes.data());
    }

private:
    Kit* kit_ = nullptr;
};

}  // namespace

ON_EVERY_TARGET(Partition);

TEST_P(Partition, SpreadsTheRemainderOverTheFirstBlocks) {
    const std::vector<int> x = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    std::vector<int> y(10);
    mark(10, x, y, {3, 3});
    EXPECT_THAT(y, ElementsAre(400, 401, 402, 403, 304, 305, 306, 307, 308, 309));
    tutti::Vector<int> container(4);
    mark(4, tutti::Vector<int>(x), container, {2, 2});
    EXPECT_THAT(container, ElementsAre(200, 201, 202, 203));
    for (const std::int64_t size : {0, 4}) {
        mark(3, x, y, {size, size});
        EXPECT_EQ(y[2], 302);
    }
    mark(0, nullptr, nullptr, {2, 2});
    EXPECT_THAT(error_from([&] { mark(10, x, y, {5, 2}); }),
                HasSubstr("'x' is cut into 5 blocks, but 'y', which it goes with, into 2"));
    EXPECT_THAT(error_from([&] { mark(11, x, y, {2, 2}); }), HasSubstr("'x' needs 11 elements"));
}

TEST_P(Partition, MayLeaveTheCountToTutti) {
    set_variable("STARPU_NCPU", is_device() ? "3" : "4");
    constexpr int n = 1 << 18;
    const std::vector<int> x(n, 1);
    std::vector<int> y(n);
    mark(n, x, y, {});
    EXPECT_EQ(std::ranges::count(y, 100 * (n / 4) + 1), n);
    mark(8, x, y, {});
    EXPECT_EQ(y[7], 801);
}

TEST_P(Partition, GivesEachBlockOfASparseMatrixOffsetsFromItsBase) {
    Kit& kit = Kit::make("row_sums", {parameter("rows", TUTTI_VALUE), parameter("values", TUTTI_READ),
                                      parameter("offsets", TUTTI_READ), parameter("columns", TUTTI_READ),
                                      parameter("y", TUTTI_READWRITE)})
                   .add("row_sums_one", target(),
                        [](Arguments given) {
                            const int* offsets = elements<int>(given[2]);
                            for (int row = 0; row < *elements<int>(given[0]); ++row) {
                                for (int entry = offsets[row] - 1; entry < offsets[row + 1] - 1; ++entry) {
                                    elements<int>(given[4])[row] +=
                                        elements<int>(given[1])[entry] * elements<int>(given[3])[entry];
                                }
                            }
                        })
                   .done();
    const std::vector<int> values = {1, 2, 3, 4, 5, 6};
    const std::vector<int> offsets = {1, 3, 4, 4, 4, 7};
    const std::vector<int> columns = {1, 10, 1, 1, 10, 100};
    std::vector<int> y(5);
    const int rows = 5;
    const std::array<tutti_cut, 2> cuts = {{{1, TUTTI_CSR_ROWS, 0, 0, 2, 3}, {4, TUTTI_COLS, 0, 1, 0, 0}}};
    const tutti_shape shape = {0, 2, TUTTI_CSR_ROWS};
    const tutti_partition partition = {cuts.data(), cuts.size(), &shape, 1, describe};
    using In = tutti::Operand<const int>;
    const std::array arguments = {value(rows), In(values).vector(6), In(offsets).vector(6),
                                  In(columns).vector(6), tutti::Operand<int>(y).vector(5)};
    TUTTI_CALL_IN_BLOCKS(&kit.interface(), arguments.data(), &partition,
                         std::array<std::int64_t, 2>{2, 0}.data());
    EXPECT_THAT(y, ElementsAre(21, 3, 0, 0, 654));
    EXPECT_EQ(tutti::stats().calls, (Calls{{"row_sums_one", 3}}));
}

TEST_P(Partition, ThrowsOnceHoweverManyBlocksFail) {
    Kit& kit = Kit::make("brittle", {parameter("n", TUTTI_VALUE), parameter("y", TUTTI_READWRITE)})
                   .add_native("brittle_one", target(), [](Arguments) { throw std::runtime_error("snap"); })
                   .done();
    std::vector<int> y(4);
    const int n = 4;
    const tutti_cut cut = {1, TUTTI_COLS, 0, 0, 0, 0};
    const tutti_partition partition = {&cut, 1, nullptr, 0, describe};
    const std::array arguments = {value(n), tutti::Operand<int>(y).vector(n)};
    const std::int64_t size = 1;
    EXPECT_THAT(
        error_from([&] { TUTTI_CALL_IN_BLOCKS(&kit.interface(), arguments.data(), &partition, &size); }),
        HasSubstr("snap"));
    EXPECT_EQ(error_from(tutti::wait), "no error");
}
