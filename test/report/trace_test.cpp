// Reading a trace, adding it up, and fitting it into a timeline.
#include "made_up.hpp"
#include "report/html.hpp"
#include "report/timeline.hpp"
#include "report/usage.hpp"

namespace tutti::tool::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double us = 1e-6;

std::string fault_in(const std::string& text) {
    try {
        trace_from_text(text);
    } catch (const std::runtime_error& fault) {
        return fault.what();
    }
    return "no fault";
}

const std::string two_calls =
    call("b", 2, 30, 4, on_gpu + R"(,"context":{"n":8,"m":2},"predicted_us":5,"why":"exploring","cold":true)",
         7) +
    call("a", 1, 10, 2, R"(,"threads":4,"waited_us":3,"error":"no \"luck\"","later":{"cold":[true]})");

TEST(Trace, HoldsWhatTheEventsSayInTheOrderOfTime) {
    const Trace trace =
        trace_of(R"({"ph":"M","name":"thread_name","pid":1,"tid":7,"args":{"name":"GPU"}},)" + two_calls +
                 R"({"ph":"f","cat":"dependency","id":5,"pid":1,"tid":7,"ts":30},)"
                 R"({"ph":"s","cat":"dependency","id":5,"pid":1,"tid":1,"ts":10},)");
    EXPECT_TRUE(trace.has_end);
    EXPECT_EQ(trace.machine, "m");
    EXPECT_THAT(trace.lanes, ElementsAre("thread 1", "GPU"));
    EXPECT_NEAR(trace.span(), 24 * us, 1e-12);
    ASSERT_EQ(trace.slices.size(), 2);
    const Slice& first = trace.slices[0];
    EXPECT_EQ(runner_of(trace.kind_of(first)), (Runner{"a", "host"}));
    EXPECT_EQ(first.threads, 4);
    EXPECT_FLOAT_EQ(first.waited_seconds, 3 * us);
    EXPECT_EQ(trace.errors[first.error], "no \"luck\"");
    EXPECT_FALSE(first.is_cold);
    const Slice& second = trace.slices[1];
    EXPECT_EQ(runner_of(trace.kind_of(second)), (Runner{"b", "cuda: G"}));
    EXPECT_THAT(trace.kind_of(second).context, ElementsAre("n", "m"));
    EXPECT_EQ(trace.context_of(second)[1], 2);
    EXPECT_TRUE(second.is_cold && second.why == Why::exploring && second.lane == 1 && second.error == 0);
    ASSERT_EQ(trace.dependencies.size(), 1);
    EXPECT_EQ(trace.dependencies[0].to.lane, 1);
}

TEST(Trace, CutAnywhereKeepsItsWholeEvents) {
    const std::string text = trace_opening + two_calls;
    for (std::size_t length = trace_opening.size(); length <= text.size(); ++length) {
        const std::string cut = text.substr(0, length);
        const Trace trace = trace_from_text(cut + std::string(length % 2 * 100, '\0'));
        const std::size_t whole = (length >= text.find("},\n", trace_opening.size()) + 1 ? 1 : 0) +
                                  (length >= text.size() - 2 ? 1 : 0);
        EXPECT_EQ(trace.slices.size(), whole) << cut;
        EXPECT_FALSE(trace.has_end);
    }
}

TEST(Trace, ReadsTheSameHoweverItWasSaved) {
    const std::string text = trace_opening + two_calls + trace_ending;
    for (const std::string& saved :
         {replaced(text, "\n", ""), replaced(text, "\n", "\r\n"), replaced(text, ",\"", " ,\n\t\""),
          "\xEF\xBB\xBF" + text,
          R"({"otherData":{"traceEvents":[1]},"traceEvents":)" + text + R"(,"samples":[2]})",
          replaced(text, "\n]", ",\n]")}) {
        const Trace trace = trace_from_text(saved);
        EXPECT_TRUE(trace.has_end) << saved;
        EXPECT_NEAR(totals_of(trace).calls.seconds, 6 * us, 1e-12) << saved;
    }
}

TEST(Trace, KeepsCharactersAcrossBlocksAndReplacesStrayBytes) {
    const std::string name = repeated(50'000, [](int) { return "€"; });
    const Trace trace = trace_of(call(name, 1, 0, 1) + call("a\xFF\xC0\x80z\xED\xA0\x80", 2, 1, 1));
    EXPECT_TRUE(trace.kinds[0].name == name);
    EXPECT_EQ(trace.kinds[1].name, "a\uFFFD\uFFFD\uFFFDz\uFFFD\uFFFD\uFFFD");
}

TEST(Trace, FaultsNameTheirPlaceAndCause) {
    const std::string many = trace_opening + repeated(2000, [](int id) { return call("a", id, id, 1); });
    EXPECT_THAT(fault_in(many + "{\"ph\" ? 1},\n" + trace_ending),
                testing::AllOf(HasSubstr(":2003:7: error: the trace is damaged"),
                               HasSubstr("\n 2003 | {\"ph\" ? 1},\n      |       ^\n")));
    const auto with = [](const std::string& event) { return fault_in(trace_opening + event + trace_ending); };
    EXPECT_THAT(with(call("a", 1, 0, -1)), HasSubstr("'dur' must be from 0"));
    EXPECT_THAT(with(call("a", 1, 0, 1, R"(,"predicted_us":"7")")),
                HasSubstr("'predicted_us' must be a number"));
    EXPECT_THAT(with(R"({"ph":"X","ts":1},)"), HasSubstr("'dur' must be given"));
    EXPECT_THAT(with(call("", 1, 0, 1)), HasSubstr("a call must have a 'name'"));
    EXPECT_THAT(with(std::string(1, '\0') + call("a", 1, 0, 1)), HasSubstr("the trace is damaged"));
    EXPECT_THAT(with(trace_ending + trace_opening), HasSubstr("the trace is damaged"));
    EXPECT_THAT(fault_in(replaced(trace_opening, "\"format\":1", "\"format\":2")),
                HasSubstr("a newer Tutti"));
    EXPECT_THAT(fault_in(""), HasSubstr("is empty"));
    EXPECT_THAT(fault_in("n,time\n1,2\n"), HasSubstr("this is no JSON"));
    EXPECT_THAT(fault_in("{\"format\":1}"), HasSubstr("has no list of events"));
    EXPECT_THAT(fault_in("[" + two_calls + trace_ending), HasSubstr("is no trace of Tutti's"));
    EXPECT_THAT(fault_in(std::string(100'000, '[')), HasSubstr("an event must be an object"));
}

TEST(Totals, CountNestedTimeOnceAndOverlappingKernelsOnce) {
    const Totals totals = totals_of(
        trace_of(call("a", 1, 0, 10, on_gpu) + call("a", 2, 5, 10, on_gpu, 3) +
                 call("a", 3, 6, 1, on_gpu + R"(,"nested":true)") +
                 R"({"ph":"X","cat":"message","name":"to 1","ts":0,"dur":50,"args":{"device":3}},)" +
                 transfer("upload", 0, 2)));
    EXPECT_EQ(totals.calls.count, 3);
    EXPECT_NEAR(totals.calls.seconds, 20 * us, 1e-12);
    EXPECT_NEAR(totals.devices.at("cuda: G").busy, 15 * us, 1e-12);
    EXPECT_EQ(totals.copies.bytes, 1024);
}

TEST(Totals, JudgePredictionsWithoutFirstRunsAndInFewClusters) {
    const Totals totals = totals_of(
        trace_of(call("a", 0, 0, 9000, R"(,"predicted_us":1,"cold":true)") + repeated(3000, [](int id) {
                     const double predicted = 10 * std::exp2(id / 100.0);
                     return call("a", id, id, predicted * (id % 3 == 0 ? 3 : 1.25),
                                 fmt::format(R"(,"predicted_us":{})", predicted));
                 })));
    const Accuracy& accuracy = totals.components.at("f").runners.begin()->second.accuracy;
    EXPECT_EQ(accuracy.count, 3000);
    EXPECT_EQ(accuracy.misses, 1000);
    EXPECT_NEAR(accuracy.median_ratio, 1.25, 1e-4);
    EXPECT_LE(accuracy.clusters.size(), 400);
    double calls = 0;
    for (const Cluster& cluster : accuracy.clusters) {
        calls += cluster.count;
        EXPECT_THAT(cluster.actual / cluster.predicted,
                    testing::AnyOf(testing::DoubleNear(3, 1e-3), testing::DoubleNear(1.25, 1e-3)));
    }
    EXPECT_EQ(calls, 3000);
}

TEST(Timeline, GivesEachSliceAMarkAndNestedOnesADepth) {
    const Trace trace = trace_of(call("b", 2, 0, 3) + call("a", 1, 0, 10) + call("a", 3, 10, 5));
    const Timeline timeline = timeline_of(trace);
    EXPECT_EQ(timeline.step, 0);
    EXPECT_NEAR(timeline.rows.at(0).busy, 15 * us, 1e-12);
    EXPECT_THAT(timeline.rows[0].marks,
                ElementsAre(testing::Field(&Mark::depth, 0), testing::Field(&Mark::depth, 1),
                            testing::Field(&Mark::depth, 0)));
}

TEST(Timeline, SumsUpShortSlicesAndLosesNoTimeNorFailure) {
    const Trace trace = trace_of(call("long", 0, 5000, 3000) + repeated(5000, [](int id) {
                                     return call(id % 10 == 0 ? "rare" : "usual", id, id, 0.25,
                                                 id == 777 ? R"(,"error":"x")" : "");
                                 }));
    const Timeline timeline = timeline_of(trace, 100);
    const std::vector<Mark>& marks = timeline.rows.at(0).marks;
    EXPECT_THAT(marks.size(), testing::AllOf(testing::Gt(50), testing::Le(100)));
    Tally sum;
    for (const Mark& mark : marks) {
        sum += {static_cast<double>(mark.count), mark.busy};
        EXPECT_EQ(mark.has_failure, mark.start <= 777.1 * us && mark.start + mark.duration >= 777.1 * us);
        EXPECT_EQ(mark.depth, 0);
    }
    EXPECT_EQ(sum.count, 5001);
    EXPECT_NEAR(sum.seconds, 4250 * us, 1e-9);
    EXPECT_EQ(trace.kind_of(*marks[0].slice).name, "usual");
    EXPECT_EQ(marks.back().count, 1);
}

TEST(Timeline, KeepsTheBusiestLanesAndCopesWithSlicesOfNoLength) {
    const Trace lanes = trace_of(repeated(10, [](int id) { return call("a", id, 0, id, "", id); }));
    const Timeline timeline = timeline_of(lanes, 100, 2);
    EXPECT_EQ(timeline.lanes_left_out, 8);
    EXPECT_THAT(timeline.rows, ElementsAre(testing::Field(&Row::lane, 8), testing::Field(&Row::lane, 9)));
    const Trace instants = trace_of(repeated(10, [](int id) { return call("a", id, 0, 0); }));
    EXPECT_EQ(timeline_of(instants, 3).rows.at(0).marks.at(0).count, 10);
}

TEST(Html, EscapesTextButNotMarkup) {
    EXPECT_EQ(html("<p title=\"{}\">{}{}", "\"<&>\n\xFF", html("<br>"), 5).markup,
              "<p title=\"&quot;&lt;&amp;&gt;\\x0a\uFFFD\"><br>5");
    EXPECT_EQ(count_text(1234567, "call"), "1,234,567 calls");
    EXPECT_EQ(share_text(0.999), "over 99%");
    EXPECT_EQ(clipped("a€b", 3), "a…");
}

}  // namespace
}  // namespace tutti::tool::report
