// TUTTI_REPRODUCIBLE: nothing but the context and the stored models decides how a call runs.
#include <omp.h>
#include <starpu.h>

#include <cfenv>
#include <thread>

#include "kit.hpp"

namespace {

using namespace std::chrono_literals;
using testing::Each;

/// Leaves its mark on every element, and takes that long.
Body marking(int mark, std::chrono::microseconds time) {
    return [=](Arguments given) {
        std::fill_n(elements<int>(given[0]), given[0].cols, mark);
        std::this_thread::sleep_for(time);
    };
}

void mark(Kit& kit, tutti::Vector<int>& y) {
    kit.call({tutti::Operand<int>(y).vector(static_cast<std::int64_t>(y.size()))});
}

void train(Kit& kit, std::initializer_list<const char*> variants) {
    tutti::Vector<int> y(8);
    for (const char* variant : variants) {
        const tutti::OnlyVariant only(variant);
        for (int call = 0; call < 5; ++call) {
            mark(kit, y);
            tutti::wait();
        }
    }
    tutti::shutdown();
    tutti::reset_stats();
}

}  // namespace

using Reproducible = HostTest;
using ReproducibleWithDevice = TargetTest;
ON_EVERY_DEVICE(ReproducibleWithDevice);

TEST_P(ReproducibleWithDevice, NeitherAQueueNorResidencyChangesTheVariant) {
    Kit& kit = Kit::make("stamp", {parameter("y", TUTTI_READWRITE)})
                   .add("stamp_cpu", TUTTI_CPU, marking(1, 20ms))
                   .add("stamp_device", target(), marking(2, 2ms))
                   .done();
    train(kit, {"stamp_cpu", "stamp_device"});
    const auto flood = [&] {
        tutti::reset_stats();
        std::vector<tutti::Vector<int>> all(60, tutti::Vector<int>(8));
        for (std::size_t index = 0; index < all.size(); index += 2) {
            const tutti::OnlyVariant only(index % 4 == 0 ? on_target("iota") : "iota_cpu");
            iota(8, 0, all[index]);
        }
        for (tutti::Vector<int>& y : all) {
            mark(kit, y);
        }
        tutti::shutdown();
        return tutti::stats().calls;
    };
    set_variable("TUTTI_LEARN", "off");
    EXPECT_GT(flood()["stamp_cpu"], 0);
    set_variable("TUTTI_REPRODUCIBLE", "1");
    EXPECT_EQ(flood()["stamp_device"], 60);
}

TEST_F(Reproducible, EveryTeamIsWholeHoweverBusyTheCoresAre) {
    set_variable("STARPU_NCPU", "4");
    set_variable("TUTTI_REPRODUCIBLE", "1");
    Kit& busy = Kit::make("busy", {parameter("y", TUTTI_OVERWRITE)})
                    .add("busy_cpu", TUTTI_CPU, marking(0, 5ms))
                    .done();
    Kit& width = Kit::make("width", {parameter("y", TUTTI_OVERWRITE)})
                     .add("width_openmp", TUTTI_OPENMP,
                          [](Arguments given) { *elements<int>(given[0]) = omp_get_max_threads(); })
                     .done();
    std::vector<tutti::Vector<int>> others(8, tutti::Vector<int>(1));
    std::vector<int> widths;
    for (tutti::Vector<int>& other : others) {
        tutti::Vector<int> y(1);
        mark(busy, other);
        mark(width, y);
        widths.push_back(y[0]);
        mark(busy, other);
        width.call({tutti::Operand<int>(&widths.emplace_back()).vector(1)});
    }
    EXPECT_THAT(widths, Each(4));
}

TEST_F(Reproducible, NearbySizesDoNotInheritEachOthersChoice) {
    // Sizes this close would share a prediction and a shortcut, were they not kept apart.
    const auto taking = [](int mark, double at_zero, double each) {
        return [=](Arguments given) {
            *elements<int>(given[0]) = mark;
            const auto end = std::chrono::steady_clock::now() +
                             1ns * (at_zero + each * static_cast<double>(given[0].cols));
            while (std::chrono::steady_clock::now() < end) {
            }
        };
    };
    Kit& kit = Kit::make("cross", {parameter("y", TUTTI_READWRITE)})
                   .add("cross_steep", TUTTI_CPU, taking(1, 0, 2))
                   .add("cross_flat", TUTTI_CPU, taking(2, 6000, 0))
                   .done();
    std::vector<int> y(8000);
    const auto variant_at = [&](int size) {
        kit.call({tutti::Operand<int>(y).vector(size)});
        return y[0];
    };
    for (const char* variant : {"cross_steep", "cross_flat"}) {
        const tutti::OnlyVariant only(variant);
        for (int call = 0; call < 400; ++call) {
            variant_at(500 << call % 5);
        }
    }
    set_variable("TUTTI_REPRODUCIBLE", "1");
    std::map<int, int> upwards;
    std::map<int, int> downwards;
    tutti::shutdown();
    for (int size = 500; size <= 8000; size += 4) {
        upwards[size] = variant_at(size);
    }
    tutti::shutdown();
    for (int size = 8000; size >= 500; size -= 4) {
        downwards[size] = variant_at(size);
    }
    EXPECT_NE(upwards[500], upwards[8000]);
    EXPECT_TRUE(upwards == downwards);
}

TEST_F(Reproducible, LeavesTheStoreAloneAndTellsVariants) {
    Kit& kit = Kit::make("ask", {parameter("y", TUTTI_OVERWRITE)})
                   .add("ask_cpu", TUTTI_CPU,
                        [](Arguments given) { *elements<int>(given[0]) = tutti_is_reproducible(); })
                   .done();
    tutti::Vector<int> y(1);
    set_variable("TUTTI_REPRODUCIBLE", "1");
    EXPECT_TRUE(tutti::is_reproducible());
    EXPECT_EQ(starpu_is_initialized(), 0);
    mark(kit, y);
    tutti::shutdown();
    EXPECT_EQ(y[0], 1);
    EXPECT_FALSE(std::filesystem::exists(models()));
    set_variable("TUTTI_REPRODUCIBLE", "0");
    mark(kit, y);
    EXPECT_EQ(y[0], 0);
}

TEST_F(Reproducible, AVariantThatSetsItsThreadCountIsChosenAlikeBeforeAndAfterThatShows) {
    set_variable("STARPU_NCPU", "2");
    set_variable("TUTTI_REPRODUCIBLE", "1");
    Kit& kit = Kit::make("unruly", {parameter("y", TUTTI_OVERWRITE)})
                   .add("unruly_wide", TUTTI_CPU,
                        [](Arguments given) { omp_set_num_threads(*elements<int>(given[0]) = 2); })
                   .add("unruly_plain", TUTTI_CPU, marking(1, 0ms))
                   .done();
    std::vector<int> marks(5);
    for (int& one : marks) {
        kit.call({tutti::Operand<int>(&one).vector(1)});
    }
    EXPECT_THAT(marks, Each(2));
}

TEST_F(Reproducible, WorkersAndTheirTeamsRoundAsTheCallerDoes) {
    set_variable("STARPU_NCPU", "2");
    set_variable("TUTTI_REPRODUCIBLE", "1");
    Kit& kit = Kit::make("rounding", {parameter("y", TUTTI_OVERWRITE)})
                   .add("rounding_openmp", TUTTI_OPENMP,
                        [](Arguments given) {
                            std::atomic<int> sum = 0;
#pragma omp parallel
                            sum += std::fegetround();
                            *elements<int>(given[0]) = sum;
                        })
                   .done();
    tutti::start();
    tutti::Vector<int> y(1);
    for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_TONEAREST}) {
        std::fesetround(mode);
        mark(kit, y);
        EXPECT_EQ(y[0], 2 * mode);
    }
}
