#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "../../examples/ode/only_target.hpp"
#include "../../examples/ode/solver.hpp"
#include "each_variant.hpp"

namespace {

struct Solution {
    Progress progress;
    std::vector<double> y;

    double error() const { return wave::error(y, progress.time); }
};

Solution solve(int n, const Stepping& stepping) {
    tutti::Vector<double> y(wave::at_time(n, 0));
    Solver<> solver(n);
    const Progress progress = solver.solve(y, stepping);
    const auto result = y.read();
    return {progress, {result.begin(), result.end()}};
}

class Ode : public testing::TestWithParam<std::string> {
protected:
    static bool is_device() { return GetParam() == "cuda" || GetParam() == "opencl"; }

    void SetUp() override {
        if (is_device() && !OnlyTarget::runs_here(GetParam())) {
            GTEST_SKIP() << "no device here runs " << GetParam();
        }
        only_.emplace(GetParam());
        tutti::reset_stats();
    }

private:
    std::optional<OnlyTarget> only_;
};

TEST_P(Ode, FixedStepsConvergeAtThirdOrderAndMoveTheStateOnce) {
    const int n = 1001;
    const Solution coarse = solve(n, {.steps = 40, .adaptive = false, .step_size = 0.1});
    tutti::wait();
    const tutti::Stats stats = tutti::stats();
    const std::size_t copies = is_device() ? 1 : 0;
    EXPECT_EQ(stats.uploads, copies);
    EXPECT_EQ(stats.downloads, copies);
    EXPECT_EQ(stats.bytes_uploaded, copies * n * sizeof(double));
    EXPECT_EQ(stats.bytes_downloaded, copies * n * sizeof(double));
    EXPECT_EQ(stats.calls.at("ode_copy_" + GetParam()), 40U);

    const Solution fine = solve(n, {.steps = 80, .adaptive = false, .step_size = 0.05});
    EXPECT_LT(coarse.error(), 1e-5);
    EXPECT_NEAR(coarse.error() / fine.error(), 8, 0.2);
}

TEST_P(Ode, AdaptiveStepsKeepTheToleranceAndAgreeWithTheSequentialOnes) {
    const Stepping stepping{.steps = 30, .step_size = 1, .tolerance = 1e-6};
    for (const int n : {3, 257, 20011}) {
        const Solution solution = solve(n, stepping);
        EXPECT_GT(solution.progress.rejected, 0);
        EXPECT_LT(solution.error(), stepping.steps * stepping.tolerance);

        const OnlyTarget sequential("cpu");
        const Solution expected = solve(n, stepping);
        EXPECT_EQ(solution.progress.rejected, expected.progress.rejected);
        EXPECT_NEAR(solution.progress.time, expected.progress.time, 1e-8);
        EXPECT_NEAR(solution.y.back(), expected.y.back(), 1e-8);
    }
}

TEST_P(Ode, NormFindsTheLargestMagnitudeAnywhere) {
    const int n = 300007;
    tutti::Scalar<double> norm(99);
    for (const int where : {0, 31, n / 2, n - 1}) {
        tutti::Vector<double> x(n, 1.0);
        x[where] = -7;
        ode_norm(n, x, norm);
        EXPECT_EQ(norm.get(), 7) << where;
    }
}

INSTANTIATE_TEST_SUITE_P(Library, Ode, testing::Values("cpu", "openmp", "cuda", "opencl"), EachVariant::name);

TEST(OdeExample, IsRightWhereverTuttiRunsItsCalls) {
    const Stepping stepping;
    EXPECT_LT(solve(2000, stepping).error(), stepping.steps * stepping.tolerance);
}

}  // namespace
