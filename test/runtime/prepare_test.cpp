// When a variant's `prepare` function runs, and when its state is released.
#include <atomic>

#include "kit.hpp"

namespace {

std::atomic<int> made = 0;
std::atomic<int> alive = 0;

struct State {
    State() {
        ++made;
        ++alive;
    }
    ~State() { --alive; }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
};

class Prepare : public TargetTest {
protected:
    /// The parameters are a value, a matrix that is read, and a result.
    void make(std::vector<std::size_t> inputs) {
        made = 0;
        kit_ = &Kit::make("solve", {parameter("order", TUTTI_VALUE), parameter("a", TUTTI_READ),
                                    parameter("y", TUTTI_READWRITE)})
                    .add_native("solve_prepared", target(), [](Arguments) { tutti::prepared<State>(); })
                    .prepare([](Arguments) { tutti::keep<State>(); }, std::move(inputs))
                    .done();
    }

    void solve(int order, tutti::Operand<const int> a, tutti::Operand<int> y) {
        kit_->call({value(order), a.vector(4), y.vector(4)});
        tutti::wait();
    }

private:
    Kit* kit_ = nullptr;
};

}  // namespace

ON_EVERY_TARGET(Prepare);

TEST_P(Prepare, RunsAgainOnlyWhenItsInputsChange) {
    make({0, 1});
    tutti::Vector<int> a(4);
    tutti::Vector<int> other(4);
    tutti::Vector<int> y(4);
    solve(1, a, y);
    y.write()[0] = 1;
    EXPECT_EQ(a.read()[0], 0);
    solve(1, a, y);
    EXPECT_EQ(made, 1);

    a.write()[0] = 1;
    solve(1, a, y);
    EXPECT_EQ(made, 2);
    iota(4, 0, a);
    solve(1, a, y);
    EXPECT_EQ(made, 3);
    EXPECT_EQ(alive, 1);

    solve(2, a, y);
    solve(1, other, y);
    EXPECT_EQ(made, 5);
    solve(1, a, y);
    EXPECT_EQ(made, 5);
}

TEST_P(Prepare, IsReleasedWithItsOperand) {
    make({1});
    tutti::Vector<int> y(4);
    solve(1, tutti::Vector<int>(4), y);
    EXPECT_EQ(made, 1);
    EXPECT_EQ(alive, 0);
}

TEST_P(Prepare, RunsEveryTimeForTheCallersOwnMemory) {
    make({1});
    std::vector<int> a(4);
    std::vector<int> y(4);
    solve(1, a, y);
    solve(1, a, y);
    EXPECT_EQ(made, 2);
    EXPECT_EQ(alive, 0);
}

TEST_P(Prepare, RunsOnceForADeviceIfItNamesNoInput) {
    make({});
    std::vector<int> a(4);
    std::vector<int> y(4);
    solve(1, a, y);
    solve(2, y, a);
    EXPECT_EQ(made, 1);
    tutti::shutdown();
    EXPECT_EQ(alive, 0);
}

TEST_P(Prepare, ThatKeepsNothingFailsTheVariantThatAsks) {
    Kit& kit = Kit::make("forgetful", {})
                   .add_native("forgetful_one", target(), [](Arguments) { tutti::prepared<State>(); })
                   .done();
    EXPECT_THAT(error_from([&] { kit.call({}); }), testing::HasSubstr("no `prepare` function has kept any"));
}

TEST_P(Prepare, IsReleasedAsSoonAsAnyOfItsOperandsChanges) {
    Kit& kit = Kit::make("pair", {parameter("a", TUTTI_READ), parameter("b", TUTTI_READ)})
                   .add_native("pair_prepared", target(), [](Arguments) { tutti::prepared<State>(); })
                   .prepare([](Arguments) { tutti::keep<State>(); }, {0, 1})
                   .done();
    tutti::Vector<int> a(4);
    tutti::Vector<int> b(4);
    const std::vector<std::function<void()>> changes = {
        [&] { a[1] = 1; }, [&] { b.fill(2); }, [&] { b.write()[0] = 3; },
        [&] { iota(2, 0, b.slice(1, 2)), tutti::wait(); }, [&] { b = tutti::Vector<int>(4); }};
    for (const std::function<void()>& change : changes) {
        kit.call({tutti::Operand<int>(a).vector(4), tutti::Operand<int>(b).vector(4)});
        tutti::wait();
        EXPECT_EQ(alive, 1);
        change();
        EXPECT_EQ(alive, 0);
    }
}

TEST_P(Prepare, GivesWayWhenItsDeviceIsShortOfMemory) {
    if (!is_device()) {
        GTEST_SKIP() << "the host's memory has no known limit";
    }
    make({1});
    Kit& greedy =
        Kit::make("greedy", {})
            .add_native("greedy_device", target(), [](Arguments) { tutti_scratch(std::size_t{1} << 50U); })
            .done();
    tutti::Vector<int> a(4);
    tutti::Vector<int> y(4);
    solve(1, a, y);
    EXPECT_THAT(error_from([&] { greedy.call({}); }), testing::HasSubstr("no room"));
    EXPECT_EQ(alive, 0);
    solve(1, a, y);
    EXPECT_EQ(made, 2);
}
