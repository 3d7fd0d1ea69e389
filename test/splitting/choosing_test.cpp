// When Tutti splits by itself, what then travels, and what a split call does about faults.
#include <numeric>

#include "components.hpp"
#include "fixture.hpp"
#include "pace.hpp"
#include "work.hpp"

using testing::HasSubstr;
using tutti::Order;
using tutti::Vector;
using Parts = std::vector<tutti::Part>;

namespace {

constexpr int items = 1 << 16;
constexpr double call_seconds = 0.08;

/// Its variants sleep, which only OpenCL's can beside the host's.
class Splitting : public TargetTest {
protected:
    void SetUp() override {
        TargetTest::SetUp();
        set_variable("STARPU_NCPU", "1");
        host_seconds_per_cost = device_seconds_per_cost = 0;
        failing_weight = -1;
    }

    static void train(const std::string& interface, const std::function<void()>& call) {
        for (const char* target : {"_cpu", "_opencl"}) {
            const tutti::OnlyVariant only(interface + target);
            for (int run = 0; run < 5; ++run) {
                call();
                tutti::wait();
            }
        }
        EXPECT_EQ(tutti::stats().split_calls, 0);
    }

    /// Of the last of that many calls; -1 if that was whole.
    static double hosts_share_after(int calls, const std::function<void()>& call) {
        for (int count = 0; count < calls; ++count) {
            tutti::reset_stats();
            call();
            tutti::wait();
        }
        const Parts parts = tutti::stats().latest_split.parts;
        return parts.empty() ? -1 : parts[0].variant.ends_with("_cpu") ? parts[0].share : 0;
    }

    std::vector<int> weights = std::vector<int>(items, 1);
    std::vector<int> y = std::vector<int>(items);
    const std::function<void()> toil_on_pointers = [this] { toil(items, weights, y); };
};

/// Its variants run on any device.
class SplitDevice : public TargetTest {};

}  // namespace

INSTANTIATE_TEST_SUITE_P(On, Splitting, testing::Values(TUTTI_OPENCL), name_of_target);
ON_EVERY_DEVICE(SplitDevice);

TEST_P(Splitting, TheCutFollowsTheDevicesSpeedsAndMovesWhenTheyChange) {
    host_seconds_per_cost = device_seconds_per_cost = call_seconds / items;
    std::vector<int> in(items);
    const auto call = [&] { sweep(items, in, y); };
    train("sweep", call);
    EXPECT_NEAR(hosts_share_after(6, call), 0.5, 0.15);
    device_seconds_per_cost = device_seconds_per_cost * 3;
    EXPECT_NEAR(hosts_share_after(20, call), 0.77, 0.12);
}

TEST_P(Splitting, ACutIsExplainedWithItsParts) {
    host_seconds_per_cost = device_seconds_per_cost = call_seconds / items;
    std::vector<int> in(items);
    const auto call = [&] { sweep(items, in, y); };
    train("sweep", call);
    tutti::shutdown();
    set_variable("TUTTI_EXPLAIN", "1");
    testing::internal::CaptureStderr();
    hosts_share_after(6, call);
    tutti::shutdown();
    const std::string text = testing::internal::GetCapturedStderr();
    EXPECT_THAT(text, testing::ContainsRegex(
                          "is split, which is predicted to take [0-9.]+ ms, against [0-9.]+ ms whole\n"
                          "  sweep_cpu on the cores takes [0-9]+ of 65536 items\n"
                          "  sweep_opencl on opencl: "));
    EXPECT_THAT(text, HasSubstr("goes to sweep_opencl, as a part of a split call"));
    EXPECT_THAT(text, testing::ContainsRegex("sweep\\(n=65536\\) +several +split +[1-6] "));
}

TEST_P(Splitting, AModestGainIsTakenThoughTheTimesScatter) {
    int calls = 0;
    std::vector<int> in(items);
    const auto call = [&] {
        host_seconds_per_cost = (1 + 0.1 * (++calls % 4)) * call_seconds / 2 / items;
        sweep(items, in, y);
    };
    device_seconds_per_cost = 1.2 * call_seconds / items;
    train("sweep", call);
    int splits = 0;
    for (int count = 0; count < 16; ++count) {
        splits += hosts_share_after(1, call) > 0 ? 1 : 0;
    }
    EXPECT_GE(splits, 6);
}

TEST_P(Splitting, ADeviceThatWouldAddLittleGetsNothing) {
    host_seconds_per_cost = 0.002 / items;
    device_seconds_per_cost = 0.2 / items;
    train("toil", toil_on_pointers);
    hosts_share_after(1, toil_on_pointers);
    EXPECT_EQ(tutti::stats().split_calls, 0);
}

TEST_P(Splitting, ScatteredPeaksGoToTheHostInOrderOfCost) {
    for (int item = 7; item < items; item += 64) {
        weights[item] = 40;
    }
    host_seconds_per_cost = 2 * call_seconds / items;
    device_seconds_per_cost = host_seconds_per_cost / 8;
    train("toil", toil_on_pointers);
    y.assign(items, 0);
    EXPECT_GT(hosts_share_after(4, toil_on_pointers), 0);
    EXPECT_EQ(tutti::stats().latest_split.order, Order::by_cost);
    EXPECT_TRUE(std::ranges::equal(y, weights, [](int result, int weight) { return result == weight + 1; }));
}

TEST_P(Splitting, ContainersAreCutInALoopAndThenOnlyHalosTravel) {
    host_seconds_per_cost = device_seconds_per_cost = call_seconds / items;
    std::iota(weights.begin(), weights.end(), 0);
    Vector<int> grid(weights.begin(), weights.end());
    Vector<int> next(items);
    const auto step = [&] {
        sweep(items, grid, next);
        std::swap(grid, next);
        work::blur(items, 1, 1, weights.data(), y.data());
        std::swap(weights, y);
    };
    train("sweep", step);
    EXPECT_NEAR(hosts_share_after(8, step), 0.5, 0.15);
    // The cut may move once more.
    std::uint64_t least_bytes = UINT64_MAX;
    for (int call = 0; call < 4; ++call) {
        EXPECT_GT(hosts_share_after(1, step), 0);
        least_bytes = std::min(least_bytes, tutti::stats().bytes_uploaded + tutti::stats().bytes_downloaded);
    }
    EXPECT_LT(least_bytes, 200);
    EXPECT_TRUE(std::ranges::equal(grid.read(), weights));
}

TEST_P(Splitting, ContainersThatTheHostRewritesAreSplitWhateverCutTheyHadBefore) {
    host_seconds_per_cost = device_seconds_per_cost = call_seconds / 2 / items;
    Vector<int> in(items);
    Vector<int> out(items);
    {
        const tutti::OnlySplit only(Parts{{"sweep_cpu", 1}, {"sweep_opencl", 9}});
        hosts_share_after(3, [&] { sweep(items, in, out); });
    }
    tutti::reset_stats();
    const auto step = [&] {
        in.write()[0] += 1;
        sweep(items, in, out);
        out.read();
    };
    train("sweep", step);
    EXPECT_NEAR(hosts_share_after(6, step), 0.5, 0.15);
}

TEST_P(Splitting, ACutThatAnotherCallKeepsUndoingIsGivenUp) {
    host_seconds_per_cost = device_seconds_per_cost = 0.004 / (items * 64);
    const Vector<int> in(items * 64UL);
    Vector<int> out(items * 64UL);
    const auto step = [&] {
        sweep(items * 64, in, out);
        const tutti::OnlyVariant only("relax_opencl");
        relax(items * 64, out);
    };
    train("sweep", step);
    int splits = 0;
    for (int call = 0; call < 40; ++call) {
        splits += hosts_share_after(1, step) >= 0 ? 1 : 0;
    }
    EXPECT_LT(splits, 15);
}

TEST_P(Splitting, AContainerThatIsCutAndAlsoGoesWholeStaysOnItsDevice) {
    const Vector<int> x(items * 6UL, 1);
    Vector<int> columns(2UL * items);
    Vector<int> result(items);
    const tutti::OnlySplit only(Parts{{"weave_cpu", 1}, {"weave_opencl", 1}});
    hosts_share_after(3, [&] { weave(items, 1, 1, x, x, x, x, columns, result); });
    EXPECT_EQ(tutti::stats().split_calls, 1);
    EXPECT_EQ(tutti::stats().bytes_uploaded, 0);
}

TEST_P(Splitting, AReproducibleRunCutsAlikeEveryTimeAndANamedVariantNever) {
    host_seconds_per_cost = device_seconds_per_cost = call_seconds / items;
    train("toil", toil_on_pointers);
    tutti::shutdown();
    set_variable("TUTTI_REPRODUCIBLE", "1");
    const double share = hosts_share_after(1, toil_on_pointers);
    EXPECT_GT(share, 0);
    device_seconds_per_cost = 0;
    EXPECT_EQ(hosts_share_after(5, toil_on_pointers), share);
    tutti::shutdown();
    set_variable("TUTTI_VARIANT", "toil_opencl");
    EXPECT_EQ(hosts_share_after(1, toil_on_pointers), -1);
}

TEST_P(Splitting, AnOnlySplitOutlivesTheOneThatItReplaced) {
    auto only = std::make_unique<tutti::OnlySplit>(Parts{{"toil_cpu", 1}, {"toil_opencl", 3}});
    only = std::make_unique<tutti::OnlySplit>(Parts{{"toil_cpu", 3}, {"toil_opencl", 1}});
    EXPECT_NEAR(hosts_share_after(1, toil_on_pointers), 0.75, 0.01);
    only.reset();
    const tutti::OnlyVariant whole("toil_cpu");
    EXPECT_EQ(hosts_share_after(1, toil_on_pointers), -1);
}

TEST_P(Splitting, AnOrderedCopyStaysOnItsDeviceUntilItsOperandChanges) {
    weights[5] = 1000;
    Vector<int> kept(weights.begin(), weights.end());
    const tutti::OnlySplit only({Parts{{"toil_cpu", 1}, {"toil_opencl", 3}}, Order::by_cost});
    const auto bytes_uploaded = [&] {
        hosts_share_after(1, [&] { toil(items, kept, y); });
        return tutti::stats().bytes_uploaded;
    };
    EXPECT_GT(bytes_uploaded(), items);
    EXPECT_EQ(bytes_uploaded(), 0);
    kept[items - 1] = 8;
    EXPECT_GT(bytes_uploaded(), items);
    EXPECT_EQ(y.back(), 9);
}

TEST_P(Splitting, FailuresOfPartsAreOneError) {
    const tutti::OnlySplit only(
        Parts{{"toil_cpu", 1}, {"toil_opencl", 1}, {"toil_opencl", 1}, {"toil_opencl", 1}});
    for (const int item : {0, items / 3, items / 2 + 500, items - 1}) {
        weights[item] = failing_weight = 2;
        EXPECT_THAT(error_from(toil_on_pointers), HasSubstr("failed: too heavy"));
        EXPECT_EQ(error_from(tutti::wait), "no error");
        weights[item] = item == items / 3 ? 2 : 1;
    }
    failing_weight = -1;
    toil_on_pointers();
    EXPECT_EQ(y.back(), 2);

    Vector<int> heavy(items, failing_weight = 2);
    Vector<int> result(items);
    EXPECT_THAT(error_from([&] {
                    toil(items, heavy, result);
                    tutti::wait();
                }),
                HasSubstr("failed: too heavy"));
    error_from(tutti::wait);
    failing_weight = -1;
    EXPECT_GT(hosts_share_after(1, [&] { toil(items, heavy, result); }), 0);
    EXPECT_EQ(result.read()[items - 1], 3);
}

TEST_P(Splitting, AnyNumberOfDevicesShareACall) {
    // PoCL reads this when it is first loaded, and each test has a process of its own.
    set_variable("POCL_DEVICES", "pthread pthread");
    set_variable("STARPU_NOPENCL", "2");
    if (error_from([&] {
            const tutti::OnlySplit only(Parts{{"toil_opencl", 1, 1}});
            toil_on_pointers();
        }) != "no error") {
        GTEST_SKIP() << "there is no second device";
    }
    tutti::reset_stats();
    host_seconds_per_cost = device_seconds_per_cost = call_seconds / items;
    std::iota(weights.begin(), weights.end(), 0);
    const auto call = [&] { sweep(items, weights, y); };
    train("sweep", call);
    EXPECT_NEAR(hosts_share_after(5, call), 0.33, 0.15);
    EXPECT_EQ(tutti::stats().latest_split.parts.back().device, 1);
    std::vector<int> expected(items);
    work::blur(items, 1, 1, weights.data(), expected.data());
    EXPECT_EQ(y, expected);
}

TEST_P(Splitting, ASplitThatCannotBeIsRefused) {
    const auto error_of = [&](Parts parts) {
        return error_from([&] {
            const tutti::OnlySplit only(std::move(parts));
            toil_on_pointers();
        });
    };
    EXPECT_THAT(error_of({}), HasSubstr("must add up to more than zero"));
    EXPECT_THAT(error_of({{"toil_cpu", 2}, {"toil_opencl", -1}}), HasSubstr("must not be negative"));
    EXPECT_THAT(error_of({{"toil_cpu", 1}, {"sweep_cpu", 1}}),
                HasSubstr("no interface in this program has all"));
    EXPECT_THAT(error_of({{"toil_opencl", 1, 7}}), HasSubstr("wants 'toil_opencl' on device 7"));
}

TEST_P(Splitting, OverlappingOperandsAndLiveViewsKeepACallWhole) {
    const tutti::OnlySplit only(Parts{{"toil_cpu", 1}, {"toil_opencl", 1}});
    toil(items, weights, weights);
    Vector<int> viewed(items, 4);
    const auto view = viewed.write();
    toil(items, weights, viewed);
    EXPECT_EQ(view[items - 1], 3);
    EXPECT_EQ(tutti::stats().split_calls, 0);
}

TEST_P(SplitDevice, LookingForACutBringsNothingHome) {
    set_variable("TUTTI_LEARN", "off");
    std::vector<int> starts(items + 1);
    std::iota(starts.begin(), starts.end(), 0);
    const Vector<int> given(starts.begin(), starts.end());
    Vector<int> offsets(items + 1);
    Vector<int> values(items);
    const Vector<int> zeros(items);
    Vector<int> y(items);
    {
        // With a reach of all rows, this copies.
        const tutti::OnlyVariant copying(on_target("blur"));
        blur(items + 1, 1, items + 1, given, offsets);
        const tutti::OnlyVariant only(on_target("gather"));
        gather(items, items, 0, values, offsets, zeros, zeros, zeros, y);
    }
    gather(items, items, 0, values, offsets, zeros, zeros, zeros, y);
    tutti::wait();
    EXPECT_EQ(tutti::stats().bytes_downloaded, 0);
}

TEST_P(SplitDevice, ACallRunsThatExceedsItsMemory) {
    for (const char* limit : {"STARPU_LIMIT_CUDA_MEM", "STARPU_LIMIT_OPENCL_MEM"}) {
        set_variable(limit, "8");
    }
    set_variable("STARPU_NCPU", "0");
    constexpr int rows = 1500;
    constexpr int cols = 1000;
    std::vector<int> grid(std::size_t{rows} * cols);
    std::iota(grid.begin(), grid.end(), 0);
    std::vector<int> expected(grid.size());
    work::blur(rows, cols, 2, grid.data(), expected.data());

    std::vector<int> result(grid.size());
    blur(rows, cols, 2, grid, result);
    EXPECT_EQ(result, expected);
    const Vector<int> held(grid.begin(), grid.end());
    Vector<int> held_result(grid.size());
    blur(rows, cols, 2, held, held_result);
    EXPECT_TRUE(std::ranges::equal(held_result.read(), expected));
    EXPECT_EQ(tutti::stats().split_calls, 2);
}
