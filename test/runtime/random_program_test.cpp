// Random programs of calls, host accesses and parts, on the host and a device, against plain arrays.
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

#include "kit.hpp"

namespace {

constexpr std::size_t side = 8;
constexpr std::size_t size = side * side;
constexpr std::size_t matrix_count = 3;

/// One step is a list of numbers, which the interpreter reduces to whatever range it needs. So every list
/// is a valid program, and RapidCheck can shrink a failing one.
using Step = std::array<std::uint8_t, 9>;
using Plain = std::array<unsigned, size>;

class Interpreter {
public:
    explicit Interpreter(tutti_target device) : device_(device) {
        for (std::size_t index = 0; index < matrix_count; ++index) {
            containers_[index] = tutti::Vector<int>::adopt(memory_[index].data(), size);
        }
    }

    void run(const Step& step) {
        step_ = step;
        next_ = 0;
        switch (pick(12)) {
            case 0:
            case 1:
            case 2:
                return call_axpy();
            case 3:
                return call_iota();
            case 4:
            case 5:
            case 6:
                return call_bump();
            case 7:
            case 8:
                return touch_element();
            case 9:
                return fill_range();
            case 10:
                return hold_or_drop_view();
            default:
                return tutti::wait();
        }
    }

    void check_all() {
        held_.reset();
        for (std::size_t index = 0; index < matrix_count; ++index) {
            RC_ASSERT(values_of(containers_[index]) ==
                      std::vector<int>(plain_[index].begin(), plain_[index].end()));
        }
    }

private:
    struct Range {
        std::size_t matrix;
        std::size_t first;
    };

    std::size_t pick(std::size_t choices) { return step_.at(next_++) % choices; }

    /// Few lengths and places, so that parts are met again as often as they are cut anew.
    std::size_t pick_length() {
        return std::array<std::size_t, 6>{size, size, size / 2, size / 4, 5, 0}[pick(6)];
    }
    Range pick_range(std::size_t length) {
        const std::size_t matrix = pick(matrix_count);
        return {matrix, std::min(size - length, std::array<std::size_t, 5>{0, 16, 32, 48, 13}[pick(5)])};
    }
    tutti::Slice<int> slice(const Range& range, std::size_t length) {
        return containers_[range.matrix].slice(range.first, length);
    }
    unsigned* plain(const Range& range) { return plain_[range.matrix].data() + range.first; }

    /// Nothing leaves the choice to Tutti.
    std::unique_ptr<tutti::OnlyVariant> pick_variant(const std::string& interface, bool host_only = false) {
        const std::size_t choice = pick(host_only ? 3 : 6);
        const tutti_target target = choice == 1 ? TUTTI_CPU : (choice == 2 ? TUTTI_OPENMP : device_);
        return choice == 0 ? nullptr : std::make_unique<tutti::OnlyVariant>(interface + suffix_of(target));
    }

    void call_axpy() {
        const std::size_t length = pick_length();
        const Range x = pick_range(length);
        const Range y = pick_range(length);
        const bool overlap = x.matrix == y.matrix && x.first < y.first + length && y.first < x.first + length;
        const auto only = pick_variant("axpy", overlap);
        const auto n = static_cast<std::int64_t>(length);
        if (pick(8) == 0) {
            axpy(n, 3, memory_[x.matrix].data() + x.first, slice(y, length));
        } else {
            axpy(n, 3, slice(x, length), slice(y, length));
        }
        for (std::size_t i = 0; i < length; ++i) {
            plain(y)[i] += 3 * plain(x)[i];
        }
    }

    void call_iota() {
        const std::size_t length = pick_length();
        const Range y = pick_range(length);
        const auto only = pick_variant("iota");
        const std::size_t first = pick(256);
        iota(static_cast<std::int64_t>(length), static_cast<int>(first), slice(y, length));
        std::iota(plain(y), plain(y) + length, static_cast<unsigned>(first));
    }

    void call_bump() {
        const std::size_t rows = std::array<std::size_t, 4>{1, 3, 4, side}[pick(4)];
        const std::size_t cols = std::array<std::size_t, 4>{2, 4, 4, side}[pick(4)];
        const std::size_t row = std::min(side - rows, 2 * pick(3));
        const std::size_t col = std::min(side - cols, 2 * pick(3));
        const Range corner = {pick(matrix_count), row * side + col};
        const auto only = pick_variant("bump");
        const auto reach = (rows - 1) * side + cols;
        bump(static_cast<std::int64_t>(rows), static_cast<std::int64_t>(cols), side, 7, slice(corner, reach));
        for (std::size_t i = 0; i < rows * cols; ++i) {
            plain(corner)[i / cols * side + i % cols] += 7;
        }
    }

    void touch_element() {
        const Range at = {pick(matrix_count), pick(size)};
        RC_ASSERT(static_cast<unsigned>(containers_[at.matrix][at.first].get()) == *plain(at));
        if (pick(2) == 0) {
            containers_[at.matrix][at.first] ^= 5;
            *plain(at) ^= 5U;
        }
    }

    void fill_range() {
        const std::size_t length = pick_length();
        const Range range = pick_range(length);
        slice(range, length).fill(11);
        std::fill_n(plain(range), length, 11);
    }

    void hold_or_drop_view() {
        if (held_) {
            RC_ASSERT(std::equal(held_->begin(), held_->end(), plain(held_range_),
                                 [](int got, unsigned want) { return static_cast<unsigned>(got) == want; }));
            (*held_)[0] ^= 9;
            *plain(held_range_) ^= 9U;
            held_.reset();
        } else {
            held_range_ = pick_range(size / 4);
            held_ = slice(held_range_, size / 4).write();
        }
    }

    tutti_target device_;
    Step step_{};
    std::size_t next_ = 0;
    std::array<Plain, matrix_count> plain_{};
    std::array<std::array<int, size>, matrix_count> memory_{};
    std::array<tutti::Vector<int>, matrix_count> containers_;
    std::optional<tutti::View<int>> held_;
    Range held_range_{};
};

}  // namespace

using RandomProgram = TargetTest;
ON_EVERY_DEVICE(RandomProgram);

TEST_P(RandomProgram, GivesWhatPlainArraysDo) {
    // RC_PARAMS from the environment runs other seeds, or more of them.
    setenv("RC_PARAMS", "seed=20141201 max_success=300 max_size=120", 0);
    const auto step =
        rc::gen::container<Step>(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>()));
    EXPECT_TRUE(rc::check([&] {
        Interpreter interpreter(target());
        for (const Step& one : *rc::gen::container<std::vector<Step>>(step)) {
            interpreter.run(one);
        }
        interpreter.check_all();
    }));
    EXPECT_GT(tutti::stats().calls[on_target("axpy")], 100);
}

TEST_P(RandomProgram, PartsUpdatedAnywhereMakeTheSequentialWhole) {
    constexpr std::size_t length = 1000;
    std::mt19937 random(4);
    const std::array places = {TUTTI_CPU, TUTTI_OPENMP, target(), target()};
    for (int placement = 0; placement < 200; ++placement) {
        tutti::Vector<int> v(length, 1);
        tutti::Vector<int> whole(length);
        std::vector<int> expected(length);
        for (std::size_t first = 0, count = 0; first < length; first += count) {
            count = std::min<std::size_t>(1 + random() % 400, length - first);
            const tutti::OnlyVariant only(std::string("bump") + suffix_of(places.at(random() % 4)));
            bump(1, static_cast<std::int64_t>(count), 0, static_cast<int>(first), v.slice(first, count));
            std::fill_n(&expected[first], count, 2 * (1 + static_cast<int>(first)));
        }
        const tutti::OnlyVariant only(std::string("axpy") + suffix_of(places.at(random() % 4)));
        axpy(length, 2, v, whole);
        ASSERT_EQ(values_of(whole), expected) << "placement " << placement;
    }
}
