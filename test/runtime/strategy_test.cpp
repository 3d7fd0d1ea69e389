// Each strategy's rule, and what the pool promises under all of them.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <deque>

#include "schedule/cores.hpp"
#include "strategy/breadth.hpp"
#include "strategy/ready_pool.hpp"

using namespace tutti::runtime;

namespace {

constexpr SpaceId cores = host_space;
constexpr SpaceId gpu = 1;
constexpr SpaceId other_device = 2;
constexpr int nothing = -1;

/// Tasks are known by their number, in the order of adding.
class Desk {
public:
    explicit Desk(std::string_view strategy, std::vector<Place> places = {{.workers = 4}, {.kind = 1}})
        : pool(make_strategy(strategy), std::move(places)) {}

    /// `runs` are by space.
    int add(const std::vector<Seconds>& runs, std::optional<SpaceId> follows = {}, Seconds upload = 0,
            Seconds download = 0) {
        ReadyTask& task = tasks.emplace_back();
        task.order = tasks.size() - 1;
        task.follows = follows;
        task.tied_to = tied_to;
        for (const Seconds run : runs) {
            task.passages.push_back({run, task.passages.empty() ? download : upload, {}});
        }
        pool.add(task);
        return static_cast<int>(task.order);
    }

    /// What `space` is given, if it is idle and the others are full of short tasks.
    int taken_by(SpaceId space) {
        for (Place& place : pool.situation.places) {
            place.held = &place == &pool.situation.places[space] ? 0 : 100;
            place.booked = place.held * microsecond;
        }
        const std::optional<Handing> handing = pool.next();
        EXPECT_TRUE(!handing || handing->space == space);
        return handing ? static_cast<int>(handing->task->order) : nothing;
    }

    /// Enough work that no rule for the tail applies, of a speed-up of 8.
    void fill() {
        for (int count = 0; count < 100; ++count) {
            std::vector<Seconds> runs(pool.situation.places.size(), 1);
            runs[cores] = 8;
            add(runs);
        }
    }

    ReadyPool pool;
    std::deque<ReadyTask> tasks;
    std::optional<SpaceId> tied_to;  ///< of those that are added
};

const std::vector<Place> three_kinds = {{.workers = 4}, {.kind = 1}, {.kind = 2}};

class AnyStrategy : public testing::TestWithParam<std::string_view> {};
class RelativeSpeed : public AnyStrategy {};

std::string name_of(const testing::TestParamInfo<std::string_view>& info) {
    return std::string(info.param);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Under, AnyStrategy, testing::ValuesIn(strategy_names), name_of);
INSTANTIATE_TEST_SUITE_P(Under, RelativeSpeed, testing::Values("auto", "pats", "padas", "pams"), name_of);

TEST(Fcfs, GivesWhoeverAsksTheOldestTaskThatItCanRun) {
    Desk desk("fcfs");
    const int for_cores_alone = desk.add({1, endless});
    const int slow_on_gpu = desk.add({1, 50});
    const int slow_on_cores = desk.add({50, 1});
    EXPECT_EQ(desk.taken_by(gpu), slow_on_gpu);
    EXPECT_EQ(desk.taken_by(cores), for_cores_alone);
    EXPECT_EQ(desk.taken_by(cores), slow_on_cores);
}

TEST(Heft, BindsEachTaskToWhereItWouldEndFirstCountingQueuesAndCopies) {
    Desk desk("heft", {{.workers = 1}, {.kind = 1}});
    const int first = desk.add({2.5, 1});
    const int far_away = desk.add({0.1, 0.01}, {}, 5);
    const int second = desk.add({2.5, 1});
    const int third = desk.add({2.5, 1});
    EXPECT_EQ(desk.taken_by(cores), far_away);
    EXPECT_EQ(desk.taken_by(cores), third);
    EXPECT_EQ(desk.taken_by(cores), nothing);
    EXPECT_EQ(desk.taken_by(gpu), first);
    EXPECT_EQ(desk.taken_by(gpu), second);
}

TEST_P(RelativeSpeed, ADeviceTakesTheHighestSpeedUpAndACoreTheLowest) {
    Desk desk(GetParam());
    desk.fill();
    const int lowest = desk.add({30, 10});
    const int highest = desk.add({0.3, 0.01});
    EXPECT_EQ(desk.taken_by(gpu), highest);
    EXPECT_EQ(desk.taken_by(cores), lowest);
}

TEST_P(RelativeSpeed, ADeviceKeepsASuccessorThatGainsNearlyAsMuchAsTheBest) {
    Desk desk(GetParam());
    const int best = desk.add({20, 1});
    const int close_behind = desk.add({19, 1}, gpu);
    EXPECT_EQ(desk.taken_by(gpu), close_behind);
    desk.add({15, 1}, gpu);
    desk.add({19, 1}, cores);
    EXPECT_EQ(desk.taken_by(gpu), best);
}

TEST_P(RelativeSpeed, ACoreLeavesTheTailToTheDevice) {
    Desk desk(GetParam());
    for (int count = 0; count < 7; ++count) {
        desk.add({8, 1});
    }
    EXPECT_EQ(desk.taken_by(cores), nothing);
    desk.fill();
    EXPECT_EQ(desk.taken_by(cores), 0);
}

TEST_P(RelativeSpeed, ALoneTaskGoesWhereItIsFastest) {
    for (const SpaceId fastest : {cores, gpu}) {
        Desk desk(GetParam());
        desk.pool.situation.unready = 1000;
        desk.add({1, fastest == gpu ? 0.8 : 1.2});
        EXPECT_EQ(desk.pool.next().value_or(Handing{nullptr, other_device}).space, fastest);
    }
}

TEST(ThreeKinds, PatsGoesByTheFirstDevicePadasByTheBestAndPamsByTheOneThatAsks) {
    const auto taken = [](std::string_view strategy, SpaceId space) {
        Desk desk(strategy, three_kinds);
        desk.add({60, 3, 3});
        desk.add({60, 6, 1});
        desk.add({60, 4, 30});
        desk.fill();
        return desk.taken_by(space);
    };
    EXPECT_EQ(taken("pats", gpu), 0);
    EXPECT_EQ(taken("pats", other_device), 0);
    EXPECT_EQ(taken("padas", gpu), 1);
    EXPECT_EQ(taken("padas", other_device), 1);
    for (const char* strategy : {"pams", "auto"}) {
        EXPECT_EQ(taken(strategy, gpu), 2);
        EXPECT_EQ(taken(strategy, other_device), 1);
    }
}

TEST(Pams, DoesNotCompareADeviceWithItsTwin) {
    Desk desk("pams", {{.workers = 4}, {.kind = 1}, {.kind = 1}});
    desk.fill();
    const int highest = desk.add({20, 1, 1});
    EXPECT_EQ(desk.taken_by(other_device), highest);
}

TEST(Auto, CountsCopies) {
    Desk desk("auto");
    desk.add({20, 1}, {}, 10);
    const int already_there = desk.add({10, 1});
    EXPECT_EQ(desk.taken_by(gpu), already_there);
}

TEST(Auto, DataDoesNotLeaveADeviceToSaveItLessThanTheCopyAndTheCoresWorkOn) {
    for (const Seconds download : {0.05, 2.0}) {
        Desk desk("auto");
        desk.add({0.2, 0.1}, {}, 0, download);
        desk.fill();
        EXPECT_EQ(desk.taken_by(cores), download < 1 ? 0 : 1);
    }
}

TEST(Auto, ACoreWorksOnWhileManyCallsAreYetToBecomeReady) {
    Desk desk("auto");
    desk.add({8, 1});
    desk.add({8, 1});
    EXPECT_EQ(desk.taken_by(cores), nothing);
    desk.pool.situation.unready = 100;
    EXPECT_EQ(desk.taken_by(cores), 0);
}

TEST(Auto, ATaskThatIsTooLongForACoreDoesNotKeepItFromTheOthers) {
    Desk desk("auto");
    desk.fill();
    const int too_long = desk.add({200, 50});
    const int taken = desk.taken_by(cores);
    EXPECT_NE(taken, nothing);
    EXPECT_NE(taken, too_long);
}

TEST(Auto, AnOldCallOutranksMuchLaterOnesThatGainALittleMore) {
    Desk desk("auto");
    const int old = desk.add({8, 1});
    int overtakings = 0;
    for (desk.add({10, 1}); desk.taken_by(gpu) != old; desk.add({10, 1})) {
        ++overtakings;
    }
    EXPECT_GT(overtakings, 50);
    EXPECT_LT(overtakings, 500);
}

TEST(ReadyPool, ADeviceIsGivenTasksAheadAndMoreOfThemIfTheyAreShort) {
    const auto given = [](Seconds run) {
        Desk desk("fcfs");
        Place& device = desk.pool.situation.places[gpu];
        for (int count = 0; count < 100; ++count) {
            desk.add({endless, run});
        }
        for (; desk.pool.next(); ++device.held) {
            device.booked += run;
        }
        return device.held;
    };
    EXPECT_EQ(given(1), 3);
    EXPECT_EQ(given(150 * microsecond), 14);
    EXPECT_EQ(given(microsecond), 32);
}

TEST(ReadyPool, OnlyItsDeviceMayTakeATaskWhoseOperandsAreWithRunningKernels) {
    Desk desk("fcfs", three_kinds);
    desk.tied_to = gpu;
    const int first = desk.add({1, 1, 1});
    const int second = desk.add({1, 1, 1});
    EXPECT_EQ(desk.taken_by(cores), nothing);
    EXPECT_EQ(desk.taken_by(other_device), nothing);
    EXPECT_EQ(desk.taken_by(gpu), first);
    desk.pool.untie(desk.tasks.back());
    EXPECT_EQ(desk.taken_by(cores), second);
    EXPECT_EQ(desk.taken_by(gpu), nothing);
}

TEST_P(AnyStrategy, NoTaskStarvesInAnEndlessStreamOfBetterOnes) {
    Desk desk(GetParam());
    const int victim = desk.add({2, 1});
    std::uint64_t overtakings = 0;
    for (desk.add({endless, 1}); desk.taken_by(gpu) != victim; desk.add({endless, 1})) {
        ASSERT_LE(++overtakings, ReadyPool::most_overtakings);
    }
}

TEST_P(AnyStrategy, EveryTaskRunsOnceWhereItCanAndTheMachineNeverStandsStill) {
    setenv("RC_PARAMS", "seed=20141201 max_success=300 max_size=120", 0);
    EXPECT_TRUE(rc::check([&] {
        std::vector<Place> places = {{.workers = *rc::gen::inRange(1, 20)}};
        for (int device = *rc::gen::element(0, 1, 2, 3); device > 0; --device) {
            places.push_back({.kind = *rc::gen::element(1U, 2U)});
        }
        Desk desk(GetParam(), places);
        Situation& situation = desk.pool.situation;
        std::vector<Handing> running;
        std::vector<int> runs;
        const auto book = [&](const Handing& one, int count) {
            situation.places[one.space].held += count;
            situation.places[one.space].booked += count * one.task->passages[one.space].run;
        };
        for (int to_add = *rc::gen::inRange(0, 200); to_add > 0 || !running.empty();) {
            if (to_add > 0 && (running.empty() || *rc::gen::element(true, true, false))) {
                auto times = *rc::gen::container<std::vector<Seconds>>(
                    places.size(), rc::gen::element(0x1p-16, 0x1p-10, 0x1p-9, 0.25, endless));
                times[*rc::gen::inRange<std::size_t>(0, times.size())] = 0x1p-10;
                situation.unready = static_cast<std::size_t>(--to_add);
                const bool follows_kernel =
                    !running.empty() && running.back().space != cores && *rc::gen::element(true, false);
                desk.tied_to = follows_kernel ? std::optional(running.back().space) : std::nullopt;
                desk.add(times, *rc::gen::element(cores, gpu), *rc::gen::element(0.0, 0.01));
                runs.push_back(0);
            } else {
                const auto ended =
                    running.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(running));
                book(*ended, -1);
                for (ReadyTask& task : desk.tasks) {
                    if (task.tied_to == ended->space && runs[task.order] == 0) {
                        desk.pool.untie(task);
                    }
                }
                running.erase(ended);
            }
            while (const std::optional<Handing> handing = desk.pool.next()) {
                RC_ASSERT(handing->task->passages[handing->space].is_open());
                RC_ASSERT(handing->task->tied_to.value_or(handing->space) == handing->space);
                ++runs[handing->task->order];
                book(running.emplace_back(*handing), 1);
            }
            RC_ASSERT(desk.pool.is_empty() || !running.empty());
        }
        RC_ASSERT(runs == std::vector(runs.size(), 1));
    }));
}

TEST(Crowd, LeavesOneOfManyCoresToItsCallerWhileADeviceIsBusy) {
    const auto taken = [](Cores::Supply supply, int busy_devices) {
        Cores ledger;
        ledger.reset(supply);
        ledger.add_device(busy_devices);
        int count = 0;
        while (ledger.has_room_for_a_crowd()) {
            count += ledger.claim({}, false);
        }
        return count;
    };
    EXPECT_EQ(taken({.machine = 16, .host = 16}, 0), 16);
    EXPECT_EQ(taken({.machine = 16, .host = 16}, 1), 14);
    EXPECT_EQ(taken({.machine = 4, .host = 4}, 1), 3);
    EXPECT_EQ(taken({.machine = 16, .host = 12, .devices_on_top = true}, 1), 12);
}

TEST(Breadth, CountsCallsThatNeitherTheirDataNorTheirCallerKeepsApart) {
    Breadth breadth;
    Breadth::note_wait_for_all();
    const Level first = breadth.add(0);
    const Level second = breadth.add(first);
    EXPECT_EQ(breadth.add(0), first);
    EXPECT_EQ(breadth.calls_on(first), 2);
    EXPECT_EQ(breadth.calls_on(second), 1);
    Breadth::note_wait_for(first);
    EXPECT_EQ(breadth.add(0), second);
    Breadth::note_wait_for_all();
    EXPECT_EQ(breadth.calls_on(breadth.add(0)), 1);
}
