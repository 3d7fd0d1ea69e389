// The training program, on variants that sleep.
#include <array>
#include <thread>
#include <utility>

#include "kit.hpp"

using testing::HasSubstr;

namespace {

Kit* rehearsed = nullptr;

/// As the glue does for an interface that has no `inputs`.
void rehearse_without_operands(const double* values) {
    rehearsed->call({tutti::Operand<float>(nullptr).vector(static_cast<std::int64_t>(values[0]))});
}

struct Report {
    int status;
    std::string errors;
};

Report train(const tutti_training& plan, std::string budget = "5") {
    std::array<std::string, 3> words = {"trainer", "--in-process", "--budget"};
    std::array argv = {words[0].data(), words[1].data(), words[2].data(), budget.data()};
    testing::internal::CaptureStderr();
    const int status = tutti_train(argv.size(), argv.data(), &plan, 1);
    return {status, testing::internal::GetCapturedStderr()};
}

Report train(Kit& kit, const tutti_range& range, const std::string& budget = "5") {
    rehearsed = &kit;
    return train({&kit.interface(), &range, 1, rehearse_without_operands, 0, nullptr}, budget);
}

Kit& on_floats(const std::string& name) {
    return Kit::make(name, {{"y", TUTTI_READWRITE, TUTTI_PLAIN, 0, 0}});
}

}  // namespace

using Training = HostTest;
using TargetTraining = TargetTest;
ON_EVERY_TARGET(TargetTraining);

TEST_F(Training, LetsTheFirstCallAtAnUnseenSizeChooseRightly) {
    Kit& kit = on_floats("cross")
                   .add("cross_flat", TUTTI_CPU,
                        [](Arguments) { std::this_thread::sleep_for(std::chrono::milliseconds(5)); })
                   .add("cross_steep", TUTTI_CPU,
                        [](Arguments given) {
                            std::this_thread::sleep_for(std::chrono::microseconds(given[0].cols));
                        })
                   .done();
    ASSERT_EQ(train(kit, {"n", 10, 40000, 1}, "3").status, 0);
    tutti::shutdown();
    set_variable("TUTTI_LEARN", "off");
    for (const auto& [size, winner] : {std::pair(37, "cross_steep"), std::pair(77777, "cross_flat")}) {
        tutti::reset_stats();
        std::vector<float> y(static_cast<std::size_t>(size));
        kit.call({tutti::Operand<float>(y).vector(size)});
        EXPECT_EQ(tutti::stats().calls, (Calls{{winner, 1}}));
    }
}

TEST_F(Training, FollowsAVariantOfFixedCostToWhereItWins) {
    tutti::reset_stats();
    const auto sleep = [](std::int64_t time) {
        std::this_thread::sleep_for(std::chrono::microseconds(time));
    };
    Kit& kit = on_floats("late")
                   .add("late_flat", TUTTI_CPU, [=](Arguments) { sleep(10000); })
                   .add("late_steep", TUTTI_CPU, [=](Arguments given) { sleep(given[0].cols / 50); })
                   .done();
    ASSERT_EQ(train(kit, {"n", 1, 1 << 22, 1}, "6").status, 0);
    tutti::shutdown();
    set_variable("TUTTI_LEARN", "off");
    std::vector<float> y(3000000);
    kit.call({tutti::Operand<float>(y).vector(std::ssize(y))});
    EXPECT_EQ(tutti::stats().calls, (Calls{{"late_flat", 1}}));
}

TEST_F(Training, PassesOverAPointThatEveryVariantRefuses) {
    const auto refuse_one = [](Arguments given) {
        if (given[0].cols == 1) {
            throw std::invalid_argument("too few");
        }
    };
    Kit& kit =
        on_floats("pairs").add("pairs_a", TUTTI_CPU, refuse_one).add("pairs_b", TUTTI_CPU, refuse_one).done();
    const Report report = train(kit, {"n", 1, 100, 1});
    EXPECT_EQ(report.status, 0);
    EXPECT_THAT(report.errors, HasSubstr("every variant failed: too few, at n=1"));
}

TEST_P(TargetTraining, GivesEveryRunTheSameInputs) {
    std::vector<float> seen;
    Kit& kit =
        on_floats("doubling")
            .add("doubling_one", target(),
                 [&](Arguments given) { seen.push_back(std::exchange(*elements<float>(given[0]), -1.F)); })
            .done();
    ASSERT_EQ(train(kit, {"n", 8, 8, 1}, "1").status, 0);
    ASSERT_GE(seen.size(), 2);
    EXPECT_THAT(seen, testing::Each(testing::AllOf(seen.front(), testing::Ge(0.5F), testing::Lt(1.5F))));
}

TEST_F(Training, NamesAVariantThatFailsAndKeepsTheRest) {
    Kit& kit = on_floats("half")
                   .add("half_bad", TUTTI_CPU, [](Arguments) { throw std::runtime_error("out of tune"); })
                   .add("half_good", TUTTI_CPU, [](Arguments) {})
                   .done();
    const Report report = train(kit, {"n", 1, 100, 1});
    EXPECT_EQ(report.status, 1);
    EXPECT_THAT(report.errors, HasSubstr("variant 'half_bad' failed: out of tune"));
    tutti::shutdown();
    set_variable("TUTTI_LEARN", "off");
    float y = 0;
    EXPECT_EQ(error_from([&] { kit.call({tutti::Operand<float>(&y).vector(1)}); }), "no error");
}

TEST_F(Training, MakesUpAValidCsrMatrix) {
    int checked = 0;
    rehearsed =
        &Kit::make("sparse", {{"columns", TUTTI_READ, TUTTI_CSR_COLUMNS, 1, 0},
                              {"offsets", TUTTI_READ, TUTTI_CSR_OFFSETS, 1, 0},
                              {"x", TUTTI_READ, TUTTI_PLAIN, 0, 0}})
             .add("sparse_cpu", TUTTI_CPU,
                  [&](Arguments given) {
                      const std::vector offsets(elements<int>(given[1]),
                                                elements<int>(given[1]) + given[1].cols);
                      EXPECT_TRUE(std::ranges::is_sorted(offsets));
                      EXPECT_EQ(offsets.front(), 1);
                      EXPECT_EQ(offsets.back(), given[0].cols + 1);
                      EXPECT_THAT(
                          std::vector(elements<int>(given[0]), elements<int>(given[0]) + given[0].cols),
                          testing::Each(testing::AllOf(testing::Ge(1), testing::Le(given[2].cols))));
                      ++checked;
                  })
             .done();
    const auto rehearse = [](const double* values) {
        rehearsed->call({tutti_vector_argument(nullptr, sizeof(int), static_cast<std::int64_t>(values[0])),
                         tutti_vector_argument(nullptr, sizeof(int), 21),
                         tutti_vector_argument(nullptr, sizeof(double), 9)});
    };
    const tutti_range range = {"nnz", 1, 400, 1};
    EXPECT_EQ(train({&rehearsed->interface(), &range, 1, rehearse, 0, nullptr}).status, 0);
    EXPECT_GT(checked, 10);
}

TEST_F(Training, SaysWhyItCannotTrain) {
    Kit& kit = on_floats("idle").add("idle_cpu", TUTTI_CPU, [](Arguments) {}).done();
    const Report obstructed = train({&kit.interface(), nullptr, 0, nullptr, 0, "'n' has no range"});
    EXPECT_EQ(obstructed.status, 1);
    EXPECT_THAT(obstructed.errors, HasSubstr("idle is not trained: 'n' has no range"));
    EXPECT_EQ(train(kit, {"n", 1, 2, 1}, "-3").status, 2);
    set_variable("TUTTI_LEARN", "off");
    EXPECT_THAT(train(kit, {"n", 1, 2, 1}).errors, HasSubstr("TUTTI_LEARN is off"));
}
