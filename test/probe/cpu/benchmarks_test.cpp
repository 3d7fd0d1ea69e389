#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <thread>

#include "affinity.hpp"
#include "probe/cpu/cpu.hpp"
#include "probe/cpu/memory.hpp"
#include "probe/request.hpp"

namespace tutti::runtime::cpu {
namespace {

#ifdef __SANITIZE_THREAD__
/// The sanitizer cannot see the barriers inside OpenMP's library.
constexpr bool can_run_openmp = false;
#else
constexpr bool can_run_openmp = true;
#endif

std::vector<Benchmark> small_benchmarks() {
    return cpu_benchmarks(Depth::quick, 8 * mebibyte);
}

Findings findings_of(const Benchmark& benchmark) {
    SCOPED_TRACE(benchmark.name);
    Findings findings;
    benchmark.measure(findings);
    const Table& table = findings.table;
    EXPECT_FALSE(table.unit.empty());
    EXPECT_FALSE(table.rows.empty() && table.note.empty());
    for (const Table::Row& row : table.rows) {
        EXPECT_EQ(row.figures.size(), table.columns.size()) << row.label;
    }
    return findings;
}

Findings findings_of(const std::string& name) {
    const std::vector<Benchmark> benchmarks = small_benchmarks();
    return findings_of(
        benchmarks.at(std::ranges::find(benchmarks, name, &Benchmark::name) - benchmarks.begin()));
}

std::ptrdiff_t living_threads() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST(Benchmarks, CoverTheProcessorsGroupsUnderDistinctNames) {
    constexpr std::size_t processor_groups = 5;
    std::set<std::string> groups;
    std::set<std::string> names;
    for (const Benchmark& benchmark : cpu_benchmarks(Depth::full)) {
        groups.insert(benchmark.group);
        EXPECT_TRUE(names.insert(benchmark.name).second) << benchmark.name;
    }
    EXPECT_THAT(groups, testing::UnorderedElementsAreArray(probe_groups.data(), processor_groups));
}

TEST(Benchmarks, GiveEveryRateFromTheEssentialOnesOnOneCore) {
    if (!can_run_openmp) {
        GTEST_SKIP() << "OpenMP cannot be run under the thread sanitizer";
    }
    const NarrowedMask mask({allowed_places().back()});
    std::map<std::string, double> rates;
    for (const Benchmark& benchmark : small_benchmarks()) {
        if (benchmark.is_essential) {
            rates.merge(findings_of(benchmark).rates);
        }
    }
    std::vector<std::string> names = {"triad_gb_s",         "read_gb_s",           "core_triad_gb_s",
                                      "core_read_gb_s",     "float_gflop_s",       "double_gflop_s",
                                      "core_float_gflop_s", "core_double_gflop_s", "core_scalar_gflop_s",
                                      "launch_us",          "memory_latency_ns"};
    if (!Processors().caches().empty()) {
        names.insert(names.end(), {"l1_latency_ns", "l1_triad_gb_s"});
    }
    for (const std::string& name : names) {
        EXPECT_GT(rates[name], 0) << name;
    }
    EXPECT_EQ(rates["measured_threads"], 1);
}

TEST(Benchmarks, PassTheirOwnChecksOnTwoCores) {
    const Processors processors;
    const NarrowedMask mask(processors.first(std::min<std::size_t>(processors.cores(), 2)));
    for (const Benchmark& benchmark : small_benchmarks()) {
        if (!benchmark.is_essential || benchmark.name == "memory_bandwidth") {
            EXPECT_NO_THROW(findings_of(benchmark)) << benchmark.name;
        }
    }
}

TEST(Benchmarks, SayWhereOneCoreIsTooFew) {
    const NarrowedMask mask({allowed_places().back()});
    const Table table = findings_of("shared_line_latency").table;
    EXPECT_TRUE(table.rows.empty());
    EXPECT_THAT(table.note, testing::HasSubstr("needs two cores"));
}

TEST(Benchmarks, LeaveNoOpenMpThreadAndNoPin) {
    if (!can_run_openmp) {
        GTEST_SKIP() << "OpenMP cannot be run under the thread sanitizer";
    }
    const Places allowed = allowed_places();
    const std::ptrdiff_t threads = living_threads();
    EXPECT_TRUE(findings_of("team_launch").rates.contains("launch_us"));
    EXPECT_EQ(allowed_places(), allowed);
    // A thread that has been joined stays listed for a moment.
    for (int wait = 0; wait < 1000 && living_threads() > threads; ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_LE(living_threads(), threads);
}

}  // namespace
}  // namespace tutti::runtime::cpu
