// Choice on a simulated machine: a host, and a device behind a link of 1 GB/s.
#include "select/choice.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <utility>

using namespace tutti::runtime;

namespace {

constexpr SpaceId device = 1;
constexpr std::size_t megabyte = 1000000;

Offer known(SpaceId space, Seconds seconds, int threads = 1) {
    return {.space = space, .threads = threads, .run = {seconds, 1.02, true}};
}

Offer unknown(SpaceId space, int threads = 1) {
    return {.space = space, .threads = threads, .run = {}};
}

class Choosing : public testing::Test {
protected:
    Choice call(std::vector<Offer> offers, const std::vector<Cargo>& cargo,
                const Exploration* budget = nullptr) {
        const Choice choice = choose(offers, cargo, links_, budget);
        settle(choice, offers, cargo, links_);
        return choice;
    }

    /// The number of calls that ran on the host before the first that did not.
    int calls_on_host(int limit, const std::function<Choice()>& next) {
        int calls = 0;
        while (calls < limit && next().offer == 0) {
            ++calls;
        }
        return calls;
    }

    Residency matrix;
    /// Uploading it takes 100 ms.
    Cargo large = {.residency = &matrix, .bytes = 100 * megabyte, .read = true};
    /// The device saves 9 ms a call.
    std::vector<Offer> host_or_device = {known(host_space, 10e-3), known(device, 1e-3)};

private:
    ModelSet copies_;
    ModelSet round_trips_;
    std::vector<Link> links_ = {Link(copies_, round_trips_, "host", {}),
                                Link(copies_, round_trips_, "device", {0, 1e9, 1e9, 0})};
};

}  // namespace

TEST_F(Choosing, CountsCopiesBothWaysForTheCallersOwnMemory) {
    EXPECT_EQ(call(host_or_device, {{.bytes = 8 * megabyte, .read = true}}).offer, 1);
    EXPECT_EQ(call(host_or_device, {{.bytes = 8 * megabyte, .written = true}}).offer, 1);
    EXPECT_EQ(call(host_or_device, {{.bytes = 8 * megabyte, .read = true, .written = true}}).offer, 0);
}

TEST_F(Choosing, CountsDispatchAndQueueing) {
    host_or_device[1].overhead = 5e-3;
    EXPECT_EQ(call(host_or_device, {}).offer, 1);
    host_or_device[1].wait = 5e-3;
    EXPECT_EQ(call(host_or_device, {}).offer, 0);
}

TEST_F(Choosing, MovesDataOnceStayingHasCostAsMuchAsTheMove) {
    EXPECT_EQ(calls_on_host(100, [&] { return call(host_or_device, {large}); }), 11);
    EXPECT_TRUE(matrix.is_in(device));
    EXPECT_EQ(call(host_or_device, {large}).offer, 1);
}

TEST_F(Choosing, MovesDataAtOnceForARunOfCallsThatRepaysIt) {
    large.queued = 5;
    const Choice short_run = call(host_or_device, {large});
    EXPECT_EQ(short_run.offer, 0);
    EXPECT_TRUE(short_run.wants_lookahead);
    large.queued = 12;
    EXPECT_EQ(call(host_or_device, {large}).offer, 1);
}

TEST_F(Choosing, HoldsNoCallBackForLessThanHoldingCosts) {
    host_or_device[0].run.seconds = 12e-6;
    host_or_device[1].run.seconds = 9e-6;
    EXPECT_FALSE(call(host_or_device, {large}).wants_lookahead);
    host_or_device[1].run.seconds = 6e-6;
    EXPECT_TRUE(call(host_or_device, {large}).wants_lookahead);
}

TEST_F(Choosing, NeverMovesDataThatTheHostKeepsChanging) {
    EXPECT_EQ(calls_on_host(200,
                            [&, calls = 0]() mutable {
                                if (++calls % 5 == 0) {
                                    matrix.written_by_host();
                                }
                                return call(host_or_device, {large});
                            }),
              200);
}

TEST_F(Choosing, NeverMovesAResultThatTheHostKeepsReading) {
    const Cargo result = {.residency = &matrix, .bytes = 100 * megabyte, .written = true};
    EXPECT_EQ(calls_on_host(200,
                            [&] {
                                matrix.read_by_host();
                                return call(host_or_device, {result});
                            }),
              200);
}

TEST_F(Choosing, DoesNotLetOneComponentDragDataFromTheOthers) {
    large.written = true;
    matrix.used_by_call(device, true);
    for (int round = 0; round < 500; ++round) {
        ASSERT_EQ(call(host_or_device, {large}).offer, 1);
        ASSERT_EQ(call({known(host_space, 1e-3), known(device, 2e-3)}, {large}).offer, 1);
    }
}

TEST_F(Choosing, KeepsAPipelineTogetherWhenOneOfItsStepsWouldLeave) {
    std::array<Residency, 3> arrays;
    const auto step = [&](std::size_t index, Seconds on_host) {
        return call({known(host_space, on_host), known(device, 1e-3)},
                    {{&arrays[index], megabyte, true}, {&arrays[(index + 1) % 3], megabyte, false, true}})
            .offer;
    };
    int changes_of_side = 0;
    for (std::size_t index = 0, side = 0; index < 3000; ++index) {
        const std::size_t next = step(index % 3, index % 3 == 2 ? 1.9e-3 : 0.7e-3);
        changes_of_side += std::exchange(side, next) != next ? 1 : 0;
    }
    EXPECT_EQ(changes_of_side, 1);
}

TEST_F(Choosing, LeavesOneCoreThoughCallsDisagreeOnWhereToGo) {
    // Starting the team takes as long as the move, which twelve calls that agreed would repay.
    // Zero stands for a variant that the second call lacks.
    for (const auto& [with_team, on_device] :
         {std::pair(1e-3, 2e-3), {1e-3, 9e-3}, {1e-3, 20e-3}, {1e-3, 0}}) {
        matrix = {};
        std::vector first = {known(host_space, 10e-3), known(host_space, 2e-3, 8), known(device, 1e-3)};
        std::vector second = {first[0], known(host_space, with_team, 8), known(device, on_device)};
        first[1].waking = second[1].waking = 100e-3;
        second.resize(on_device > 0 ? 3 : 2);
        int calls = 0;
        EXPECT_LE(calls_on_host(200, [&] { return call(++calls % 2 == 1 ? first : second, {large}); }), 36)
            << on_device;
    }
}

TEST_F(Choosing, GivesUpAnAccountOnceAnotherMoveWouldGainFarMore) {
    std::vector offers = {known(host_space, 10e-3), known(host_space, 9e-3, 8)};
    offers[1].waking = 100e-3;
    ASSERT_EQ(calls_on_host(30, [&] { return call(offers, {large}); }), 30);
    offers[1].run.seconds = 10e-3;
    offers.push_back(known(device, 1e-3));
    EXPECT_LE(calls_on_host(200, [&] { return call(offers, {large}); }), 20);
    EXPECT_TRUE(matrix.is_in(device));
}

TEST_F(Choosing, LeavesDataOnADeviceThatKeepsRewritingIt) {
    const Cargo made = {.residency = &matrix, .bytes = 10 * megabyte, .written = true};
    const Cargo used = {.residency = &matrix, .bytes = 10 * megabyte, .read = true};
    for (int round = 0; round < 100; ++round) {
        call({known(device, 1e-3)}, {made});
        ASSERT_EQ(call({known(host_space, 1e-3), known(device, 3e-3)}, {used}).offer, 1) << round;
    }
}

TEST_F(Choosing, CountsTheRewritingOfEachOperandAgainstAMove) {
    Residency sum;
    const Cargo terms = {.residency = &matrix, .bytes = 10 * megabyte, .read = true};
    const Cargo result = {.residency = &sum, .bytes = 8, .written = true};
    for (int round = 0; round < 100; ++round) {
        call({known(device, 1e-3)}, {{&matrix, terms.bytes, false, true}});
        call({known(device, 1e-3)}, {result});
        ASSERT_EQ(call({known(host_space, 1e-3), known(device, 9e-3)}, {terms, result}).offer, 1) << round;
    }
}

TEST_F(Choosing, ChargesForReadingAResultOnlyAsOftenAsItIsRead) {
    const Cargo result = {.residency = &matrix, .bytes = 100 * megabyte, .written = true};
    for (int write = 0; write < 50; ++write) {
        matrix.used_by_call(device, true);
    }
    matrix.read_by_host();
    EXPECT_EQ(call(host_or_device, {result}).offer, 1);
}

TEST_F(Choosing, SpreadsTheCostOfPreparing) {
    std::vector<Offer> offers = {known(host_space, 10e-3), known(host_space, 5e-3)};
    offers[1].setup = 52e-3;
    EXPECT_EQ(calls_on_host(100, [&] { return call(offers, {large}); }), 10);
}

TEST_F(Choosing, UntrainedStaysWithTheDataAndUsesThreadsForMuchOfIt) {
    const std::vector<Offer> offers = {unknown(host_space), unknown(host_space, 16), unknown(device)};
    EXPECT_EQ(call(offers, {{.bytes = 100, .read = true}}).offer, 0);
    EXPECT_EQ(call(offers, {large}).offer, 1);
    matrix.used_by_call(device, true);
    EXPECT_EQ(call(offers, {large}).offer, 2);
}

TEST_F(Choosing, DoesNotTrustAWildExtrapolationOnAHugeInput) {
    std::vector<Offer> offers = {known(host_space, 1e-3), unknown(host_space, 16)};
    offers[0].run = {1e-3, 500, false};
    EXPECT_EQ(call(offers, {large}).offer, 1);
}

TEST_F(Choosing, ExploresOnlyWhatCouldWinAndWhatTheRunCanAfford) {
    Exploration budget;
    const std::vector<Offer> offers = {known(host_space, 10e-3), unknown(device)};
    EXPECT_FALSE(call(offers, {{.bytes = 20 * megabyte, .read = true}}, &budget).exploring);
    EXPECT_FALSE(call(offers, {large}, &budget).exploring);
    EXPECT_FALSE(call({known(host_space, 1, 16), unknown(host_space)}, {}, &budget).exploring);
    budget.worked(2);
    EXPECT_TRUE(call(offers, {large}, &budget).exploring);
    EXPECT_FALSE(call(offers, {}, nullptr).exploring);
    budget.correct(1);
    EXPECT_FALSE(call(offers, {}, &budget).exploring);
}
