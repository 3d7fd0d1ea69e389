// Whatever the sizes, cuts, halos and costs, and wherever the operands lie, a split call gives the unsplit
// result.
#include <rapidcheck.h>

#include <random>

#include "components.hpp"
#include "fixture.hpp"
#include "work.hpp"

namespace {

/// The caller's own array or a container, with the values that it should hold.
template <class T>
class Array {
public:
    Array(std::vector<T> values, bool is_container) : expected(std::move(values)) {
        is_container ? void(container_ = tutti::Vector<T>(expected.begin(), expected.end()))
                     : void(plain_ = expected);
    }

    tutti::Operand<T> operand() {
        return container_ ? tutti::Operand<T>(*container_) : tutti::Operand<T>(plain_);
    }
    tutti::Operand<const T> input() const {
        return container_ ? tutti::Operand<const T>(*container_) : tutti::Operand<const T>(plain_);
    }

    void set(std::size_t index, T value) {
        expected[index] = value;
        container_ ? void(container_->write()[index] = value) : void(plain_[index] = value);
    }

    bool is_right() const {
        return container_ ? std::ranges::equal(container_->read(), expected) : plain_ == expected;
    }

    std::vector<T> expected;

private:
    std::vector<T> plain_;
    std::optional<tutti::Vector<T>> container_;
};

class Case {
public:
    Case(unsigned seed, std::string device) : random_(seed), device_(std::move(device)), placing_(pick(3)) {}

    int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    int size() {
        constexpr std::array chosen = {0, 1, 2, 3, 5, 31, 32, 97, 2053, 4096};
        return pick(40) == 0 ? 40009 : pick(2) == 0 ? chosen.at(pick(chosen.size())) : pick(300);
    }

    template <class T = int>
    Array<T> holding(std::vector<T> values) {
        return {std::move(values), placing_ == 2 ? pick(2) == 0 : placing_ == 1};
    }

    template <class T = int>
    Array<T> array(int count) {
        std::vector<T> values(static_cast<std::size_t>(count));
        std::ranges::generate(values, [&] { return pick(100); });
        return holding(values);
    }

    /// Flat, with peaks, or with no sense.
    Array<int> weights(int count) {
        const int kind = pick(3);
        std::vector<int> values(static_cast<std::size_t>(count));
        std::ranges::generate(values, [&] {
            return kind == 0 ? 5 : kind == 1 ? (pick(20) == 0 ? 5000 : pick(9)) : pick(5) - 3;
        });
        return holding(values);
    }

    /// Makes a few calls, with the same cut, another or none, and has the host change `changing` between
    /// some.
    void repeat(const std::string& interface, Array<int>& changing, const std::function<void()>& call) {
        tutti::Split split = any_split(interface);
        for (int round = 1 + pick(4); round > 0; --round) {
            split = pick(3) == 0 ? any_split(interface) : split;
            if (pick(3) == 0 && !changing.expected.empty()) {
                changing.set(static_cast<std::size_t>(pick(static_cast<int>(changing.expected.size()))),
                             pick(1000));
            }
            if (pick(6) == 0) {
                const tutti::OnlyVariant only(interface + device_);
                call();
            } else {
                const tutti::OnlySplit only(split);
                call();
            }
        }
    }

private:
    tutti::Split any_split(const std::string& interface) {
        tutti::Split split({}, pick(2) == 0 ? tutti::Order::by_cost : tutti::Order::as_given);
        for (int part = pick(5); part >= 0; --part) {
            split.parts.emplace_back(interface + (pick(2) == 0 ? "_cpu" : device_),
                                     pick(4) == 0 && part > 0 ? 0 : 1 + pick(50));
        }
        return split;
    }

    std::mt19937 random_;
    std::string device_;
    int placing_;
};

class SplitResult : public TargetTest {
protected:
    void SetUp() override {
        TargetTest::SetUp();
        set_variable("STARPU_NCPU", "2");
    }

    static void for_all_cases(const std::function<void(Case&)>& check) {
        setenv("RC_PARAMS", "seed=20141201 max_success=150 noshrink=1", 0);
        EXPECT_TRUE(rc::check([&] {
            Case one(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>()), suffix_of(target()));
            check(one);
        }));
        tutti::wait();
        EXPECT_GT(tutti::stats().split_calls, 100);
    }
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(On, SplitResult, testing::Values(TUTTI_CPU, TUTTI_CUDA, TUTTI_OPENCL),
                         name_of_target);

TEST_P(SplitResult, OfOperandsOfEveryShape) {
    for_all_cases([](Case& one) {
        const int n = one.size();
        const int width = one.pick(4);
        const int pitch = width + one.pick(3);
        Array rows = one.array(n * pitch);
        Array planes = one.array(n * 6);
        Array edges = one.array(n + 1);
        Array all = one.array(n);
        Array columns = one.array(2 * n);
        Array y = one.array(n + 1);
        one.repeat("weave", edges, [&] {
            weave(n, width, pitch, rows.input(), planes.input(), edges.input(), all.input(),
                  columns.operand(), y.operand());
            work::weave(0, n, width, pitch, rows.expected.data(), planes.expected.data(),
                        edges.expected.data(), all.expected.data(), columns.expected.data(),
                        y.expected.data());
        });
        RC_ASSERT(columns.is_right() && y.is_right());
        RC_ASSERT(tutti::stats().latest_split.order == tutti::Order::as_given);
    });
}

TEST_P(SplitResult, OfStencilsWithAnyHalo) {
    for_all_cases([](Case& one) {
        const int rows = one.size();
        const int cols = one.pick(4);
        const int reach = one.pick(8) == 0 ? one.pick(200) : one.pick(4);
        Array grid = one.array(rows * cols);
        Array next = one.array(rows * cols);
        one.repeat("blur", grid, [&] {
            blur(rows, cols, reach, grid.input(), next.operand());
            work::blur(rows, cols, reach, grid.expected.data(), next.expected.data());
            std::swap(grid, next);
        });
        RC_ASSERT(grid.is_right() && next.is_right());
    });
}

TEST_P(SplitResult, OfAStencilInPlace) {
    for_all_cases([](Case& one) {
        const int n = one.size();
        Array x = one.array(n);
        one.repeat("relax", x, [&] {
            relax(n, x.operand());
            work::relax(n, x.expected.data());
        });
        RC_ASSERT(x.is_right());
    });
}

TEST_P(SplitResult, OfUnevenItemsAndReductions) {
    int ordered = 0;
    for_all_cases([&](Case& one) {
        const int n = one.size();
        Array weights = one.weights(n);
        Array columns = one.array(2 * n);
        Array pairs = one.array(2 * n);
        Array y = one.array(n);
        Array sum = one.array<long>(1);
        Array least = one.array<double>(1);
        Array most = one.array(2);
        one.repeat("tally", one.pick(2) == 0 ? weights : columns, [&] {
            tally(n, weights.input(), columns.input(), pairs.operand(), y.operand(), sum.operand(),
                  least.operand(), most.operand());
            work::tally(n, weights.expected.data(), columns.expected.data(), pairs.expected.data(),
                        y.expected.data(), sum.expected.data(), least.expected.data(), most.expected.data());
        });
        RC_ASSERT(pairs.is_right() && y.is_right());
        RC_ASSERT(sum.is_right() && least.is_right() && most.is_right());
        ordered += tutti::stats().latest_split.order == tutti::Order::by_cost ? 1 : 0;
    });
    EXPECT_GT(ordered, 20);
}

TEST_P(SplitResult, OfSparseRows) {
    for_all_cases([](Case& one) {
        const int n = one.size();
        const int base = one.pick(2);
        const int usual_length = one.pick(4);
        std::vector<int> starts = {base};
        std::vector<int> indices;
        for (int row = 0; row < n; ++row) {
            for (int length = one.pick(50) == 0 ? 60 : one.pick(usual_length + 1); length > 0; --length) {
                indices.push_back(base + one.pick(n));
            }
            starts.push_back(base + static_cast<int>(indices.size()));
        }
        const int entries = starts.back() - base;
        Array values = one.array(entries);
        Array offsets = one.holding(starts);
        Array columns = one.holding(indices);
        Array x = one.array(n);
        Array b = one.array(n);
        Array y = one.array(n);
        one.repeat("gather", x, [&] {
            // A row gives an entry to the next, which no kept copy of the offsets may hide.
            if (const std::vector<int>& now = offsets.expected;
                n > 2 && one.pick(3) == 0 && now[n / 2] > now[n / 2 - 1]) {
                offsets.set(n / 2, now[n / 2] - 1);
            }
            gather(n, entries, base, values.operand(), offsets.input(), columns.input(), x.input(), b.input(),
                   y.operand());
            work::gather(n, base, values.expected.data(), offsets.expected.data(), columns.expected.data(),
                         x.expected.data(), b.expected.data(), y.expected.data());
        });
        RC_ASSERT(y.is_right() && values.is_right());
    });
}
