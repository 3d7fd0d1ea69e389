// What becomes of a trace that cannot grow.
#include "observe/trace_file.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "scratch_folder.hpp"

using tutti::runtime::TraceFile;

TEST(TraceFile, IsWholeWheneverItsProgramIsKilled) {
    const ScratchFolder folder;
    TraceFile file(folder.path / "trace.json");
    std::size_t events_seen = 0;
    for (int event = 0; event < 12; ++event) {
        events_seen = nlohmann::json::parse(content_of(folder.path / "trace.json")).size();
        file.add('"' + std::string(20'000, 'x') + '"');
    }
    EXPECT_GT(events_seen, 8);
}

TEST(TraceFile, EndsAtItsLimitAndStaysWhole) {
    const ScratchFolder folder;
    TraceFile file(folder.path / "trace.json", 16);
    testing::internal::CaptureStderr();
    for (const char* event : {"1000", "2000", "3000", "4"}) {
        file.add(event);
    }
    file.end_with("0");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "tutti: note: the trace '" +
                                                          (folder.path / "trace.json").string() +
                                                          "' has reached 16 B, and ends here\n");
    EXPECT_EQ(file.dropped_events(), 2);
    EXPECT_EQ(content_of(folder.path / "trace.json"), "[\n1000,\n2000,\n0\n]\n");
}

TEST(TraceFile, KeepsWholeEventsWhenThereIsNoMoreRoom) {
    const ScratchFolder folder;
    TraceFile file(folder.path / "trace.json");
    file.add("1000");
    file.flush();

    rlimit before = {};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
    const rlimit little = {1024, before.rlim_max};
    testing::internal::CaptureStderr();
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &little), 0);
    file.add(std::string(2000, '2'));
    file.flush();
    file.add("3000");
    file.end_with("0");
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &before), 0);
    std::signal(SIGXFSZ, handler);

    EXPECT_TRUE(testing::internal::GetCapturedStderr().ends_with("ends here: File too large\n"));
    EXPECT_EQ(file.dropped_events(), 2);
    EXPECT_EQ(content_of(folder.path / "trace.json"), "[\n1000,\n0\n]\n");
}
