// Each piece of advice, with its numbers, and a like run that needs none.
#include "report/advice.hpp"

#include "made_up.hpp"

namespace tutti::tool::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each as one line, which starts with its topic.
Words advice_for(const std::string& events, Learnt learnt = {}) {
    const Trace trace = trace_of(events);
    Words lines;
    for (const Advice& one : advice_on(learnt, totals_of(trace), trace.span())) {
        lines.push_back(joined({one.topic + ":", one.subject, one.finding, one.evidence}, " "));
    }
    return lines;
}

std::string well_predicted(const std::string& variant, int id, double start, double duration,
                           const std::string& more = "") {
    return call(variant, id, start, duration, fmt::format(R"(,"predicted_us":{}{})", duration, more));
}

std::string copied_calls(double kernel, const std::string& memory) {
    return repeated(10, [&](int id) {
        const double start = id * (80 + kernel);
        return transfer("upload", start, 50, id, memory) +
               well_predicted("g", id, start + 50, kernel, on_gpu) +
               transfer("download", start + 50 + kernel, 30, id, memory);
    });
}

TEST(Advice, OnCopyingCountsOnlyTheCallsOnPlainArrays) {
    EXPECT_THAT(
        advice_for(copied_calls(20, "pointer") + well_predicted("g", 99, 1000, 5000, on_gpu)),
        ElementsAre("copying: f These calls spend 80% of their time copying: use a container. 10 calls on "
                    "plain arrays ran for 200 µs, and their 20 transfers moved 20 KiB in 800 µs."));
    EXPECT_THAT(advice_for(copied_calls(2000, "pointer")), IsEmpty());
    EXPECT_THAT(advice_for(copied_calls(20, "container")), ElementsAre(HasSubstr("ping-pong:")));
}

TEST(Advice, IsLeftOutWhereItCouldSaveNextToNothing) {
    EXPECT_THAT(advice_for(copied_calls(20, "pointer") + well_predicted("g", 99, 1000, 1e6, on_gpu)),
                IsEmpty());
}

TEST(Advice, OnPingPongNamesTheOperandThatGoesBack) {
    const auto steps = [](int count) {
        return repeated(count, [](int id) {
            return transfer("upload", 100 * id, 30, id, "container") +
                   well_predicted("g", id, 100 * id + 30, 43, on_gpu) +
                   transfer("download", 100 * id + 73, 27, id, id % 2 == 0 ? "container" : "");
        });
    };
    EXPECT_THAT(advice_for(steps(11)),
                ElementsAre(testing::AllOf(HasSubstr("ping-pong: cuda: G"), HasSubstr("56% of its time"),
                                           HasSubstr("11 downloads moved 11 KiB in 297 µs"),
                                           HasSubstr("10 uploads of the same sizes (y of f) took 300 µs"))));
    EXPECT_THAT(advice_for(steps(2)), IsEmpty());
}

TEST(Advice, OnFetchingIsForCallsOnTheHost) {
    EXPECT_THAT(advice_for(repeated(10,
                                    [](int id) {
                                        return transfer("download", 40 * id, 30, id, "container") +
                                               well_predicted("h", id, 40 * id + 30, 10);
                                    })),
                ElementsAre(HasSubstr("fetching: f Its calls on the host spend 75% of their time")));
}

TEST(Advice, OnPreparingNeedsRepeats) {
    const auto prepared = [](int count) {
        return repeated(count, [](int id) {
            return fmt::format(
                       R"({{"ph":"X","cat":"prepare","name":"p","ts":{},"dur":90,"args":{{"call":{},"interface":"f"}}}},)",
                       100 * id, id) +
                   well_predicted("h", id, 100 * id + 90, 10);
        });
    };
    EXPECT_THAT(advice_for(prepared(10)), ElementsAre(HasSubstr("preparing: f These calls spend 90%")));
    EXPECT_THAT(advice_for(prepared(1)), IsEmpty());
}

TEST(Advice, OnTrainingIsNotForForcedCalls) {
    const auto calls = [](const std::string& more) {
        return repeated(4, [&](int id) { return call("h", id, 10 * id, 10, more); });
    };
    EXPECT_THAT(advice_for(calls("")),
                ElementsAre(HasSubstr("4 of 4 calls, which took 40 µs of its 40 µs, had too few samples")));
    EXPECT_THAT(advice_for(calls(R"(,"why":"guess","predicted_us":9)")),
                ElementsAre(HasSubstr("untrained: f")));
    EXPECT_THAT(advice_for(calls(R"(,"why":"forced")")), IsEmpty());
}

TEST(Advice, OnTrialsComparesThemWithTheSameContext) {
    const auto with_trial_at = [](int n) {
        return repeated(
                   9, [](int id) { return well_predicted("h", id, 10 * id, 10, R"(,"context":{"n":8})"); }) +
               call("slow", 9, 90, 110, fmt::format(R"(,"why":"exploring","context":{{"n":{}}})", n));
    };
    EXPECT_THAT(advice_for(with_trial_at(8)),
                ElementsAre(HasSubstr(
                    "exploring: f Trying other variants cost 50% of its time. 1 trial took 100 µs longer")));
    EXPECT_THAT(advice_for(with_trial_at(88)), IsEmpty());
}

TEST(Advice, OnPredictionsIgnoresMissesWithinTheClocksBlur) {
    const auto calls = [](double predicted, double actual) {
        return repeated(20, [&](int id) {
            return call("h", id, actual * id, actual, fmt::format(R"(,"predicted_us":{})", predicted));
        });
    };
    EXPECT_THAT(
        advice_for(calls(10, 30)),
        ElementsAre(HasSubstr("20 of 20 predictions were off by more than a factor of 2, and by 400 µs")));
    EXPECT_THAT(advice_for(calls(10, 19)), IsEmpty());
    EXPECT_THAT(advice_for(calls(0.1, 0.5)), IsEmpty());
    EXPECT_THAT(advice_for(calls(12, 3)), ElementsAre(HasSubstr("mispredicted")));
    EXPECT_THAT(advice_for(replaced(calls(12, 3), R"(,"predicted)", on_gpu + R"(,"predicted)")), IsEmpty());
}

TEST(Advice, OnTinyCallsNeedsMany) {
    const auto calls = [](int count) {
        return repeated(count, [](int id) { return well_predicted("h", id, id, 0.2); });
    };
    EXPECT_THAT(advice_for(calls(1500)),
                ElementsAre(HasSubstr("1,500 of 1,500 calls ran for less than 1 µs")));
    EXPECT_THAT(advice_for(calls(50)), IsEmpty());
}

TEST(Advice, OnIdleDevicesTakesAGpusTwoDriversAsOne) {
    Learnt learnt;
    runtime::Description& platform = learnt.platform.emplace();
    for (const char* kind : {"cuda", "opencl"}) {
        platform.devices.push_back({{"G", {}, {}, {}}, kind, "gpu"});
    }
    const std::string on_host = well_predicted("h", 1, 0, 1e6);
    EXPECT_THAT(advice_for(on_host, learnt), ElementsAre(HasSubstr("idle: cuda: G No call ran on it.")));
    EXPECT_THAT(advice_for(on_host + well_predicted("g", 2, 0, 5e4, on_gpu), learnt),
                ElementsAre(HasSubstr("idle: cuda: G It is idle for 95% of the run.")));
    EXPECT_THAT(advice_for(on_host + well_predicted("g", 2, 0, 9e5, on_gpu), learnt), IsEmpty());
}

TEST(Advice, PutsFailuresFirst) {
    EXPECT_THAT(
        advice_for(copied_calls(20, "pointer") + well_predicted("h", 50, 0, 1, R"(,"error":"singular")")),
        ElementsAre("failed: f 1 of 11 calls failed. The first said: singular", HasSubstr("copying:")));
}

TEST(Advice, OnModelsNeedsNoTrace) {
    const auto taking = [](Seconds each) { return [=](const Sizes& at) { return each * at[0]; }; };
    Stored faulty = timed("c", taking(1e-10));
    faulty.document.fault = "it crashed";
    EXPECT_THAT(
        advice_for("", learnt_from({timed("a", taking(1e-9)), timed("b", taking(1e-8)), faulty})),
        ElementsAre("faulty: f c failed in training. it crashed", HasSubstr("loser: f b never wins.")));
    EXPECT_THAT(
        advice_for("", learnt_from({timed("a", taking(1e-9), {"host", "run"}, {{5}})})),
        ElementsAre(HasSubstr("untrained: f It is hardly trained. Its variants have been timed at 1 point")));
}

}  // namespace
}  // namespace tutti::tool::report
