#include <gmock/gmock.h>

#include "probe/description_file.hpp"
#include "probe/inventory.hpp"
#include "probe/program/keeping.hpp"

using namespace tutti::runtime;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

// Users have files like this one, so it must stay as it is.
const std::string format_1 = R"({"kind": "tutti platform", "format": 1, "machine": "8-cpus-00000000",
 "cpu": {"name": "Some processor", "cores": 4, "threads": 8, "triad_gb_s": 21.5, "features": ["avx2", "sse4_1"],
  "packages": [{"cores": 4, "threads": 8, "l2_bytes": 524288}],
  "caches": [{"level": 1, "bytes": 32768, "latency_ns": 1.25}],
  "tables": [{"group": "bandwidth", "name": "triad", "title": "Triad", "unit": "GB/s", "columns": ["a", "b"],
              "rows": [{"label": "1 thread", "median": [12.5, null], "spread": [0.02, null]}], "note": "Flat."}]},
 "memory_node_bytes": [17179869184, 17179869185],
 "devices": [{"kind": "cuda", "type": "gpu", "name": "Big", "compute_capability": 8.6, "upload_gb_s": 11},
             {"kind": "opencl", "type": "gpu", "name": "Big", "memory_bytes": 5, "faults": ["it crashed"]},
             {"kind": "opencl", "type": "cpu", "name": "Small"}],
 "libraries": {"cudart": "13.0.48", "m": ""}})";

std::string complaint_about(const std::string& text) {
    try {
        parse_description(text);
    } catch (const std::runtime_error& fault) {
        return fault.what();
    }
    return "none";
}

std::string with(const std::string& old, const std::string& replacement) {
    return std::string(format_1).replace(format_1.find(old), old.size(), replacement);
}

}  // namespace

TEST(Description, AnswersWhatConstraintsAsk) {
    for (const Description& platform :
         {parse_description(format_1), parse_description(render(parse_description(format_1)))}) {
        for (const auto& [name, value] : std::map<std::string, double>{{"cpu.count", 1},
                                                                       {"cpu.cores", 4},
                                                                       {"cpu.1.l2_bytes", 524288},
                                                                       {"cpu.2.cores", 0},
                                                                       {"cpu.0.cores", 0},
                                                                       {"cpu.has.avx2", 1},
                                                                       {"cpu.has.avx", 0},
                                                                       {"memory.count", 2},
                                                                       {"memory.bytes", 34359738369},
                                                                       {"memory.2.bytes", 17179869185},
                                                                       {"gpu.count", 1},
                                                                       {"gpu.1.compute_capability", 8.6},
                                                                       {"opencl.count", 2},
                                                                       {"", 0}}) {
            EXPECT_EQ(platform.fact(name), value) << name;
        }
        EXPECT_TRUE(platform.has_library("CUDA", "13"));
        EXPECT_FALSE(platform.has_library("cuda", "13.1"));
        EXPECT_TRUE(platform.has_library("m", ""));
        EXPECT_FALSE(platform.has_library("cublas", ""));
    }
}

TEST(Description, WithoutCudaTheGpusAreOpenCls) {
    Description platform = parse_description(format_1);
    platform.devices.erase(platform.devices.begin());
    EXPECT_EQ(platform.fact("gpu.count"), 1);
    EXPECT_EQ(platform.fact("gpu.1.memory_bytes"), 5);
}

TEST(Description, KeepsItsMeasurementsThroughText) {
    const Description platform = parse_description(render(parse_description(format_1)));
    EXPECT_EQ(platform.cpu.numbers("triad_gb_s"), 21.5);
    EXPECT_EQ(platform.cpu.caches.at(0)("latency_ns"), 1.25);
    EXPECT_THAT(platform.devices.at(1).faults, ElementsAre("it crashed"));
    const Table& table = platform.cpu.tables.at(0);
    EXPECT_EQ(table.note, "Flat.");
    EXPECT_EQ(table.rows.at(0).figures.at(0).value_or(Figure()).spread, 0.02);
    EXPECT_FALSE(table.rows.at(0).figures.at(1));
}

TEST(Description, AFaultyFileIsRefusedWithItsCause) {
    EXPECT_THAT(complaint_about(format_1.substr(0, 200)), HasSubstr("line 3"));
    EXPECT_THAT(complaint_about(R"({"kind": "tutti models", "format": 1})"),
                HasSubstr("no platform description"));
    EXPECT_THAT(complaint_about(with(R"("format": 1)", R"("format": 2)")), HasSubstr("a newer Tutti"));
    EXPECT_THAT(complaint_about(with("21.5", R"("fast")")), HasSubstr("'triad_gb_s' must be a number"));
    EXPECT_THAT(complaint_about(with("21.5", "-1")), HasSubstr("'triad_gb_s' must be a number"));
    EXPECT_THAT(complaint_about(with(R"("cuda")", R"("hip")")), HasSubstr("'kind' must be"));
    EXPECT_THAT(complaint_about(std::string(100000, '[')), HasSubstr("nested too deeply"));
    EXPECT_EQ(complaint_about("\xEF\xBB\xBF" + format_1 + "\r\n"), "none");
}

TEST(Description, KeepsOrRefusesNumbersAtTheEdges) {
    const auto saved = [](const std::string& text) { return render(parse_description(text)); };
    EXPECT_EQ(parse_description(saved(with("21.5", "1e-320"))).cpu.numbers("triad_gb_s"), 1e-320);
    EXPECT_THAT(saved(with("21.5", "9998.6")), HasSubstr(R"("triad_gb_s": 9999)"
                                                         "\n"));
    EXPECT_THAT(complaint_about(with("17179869184", "9e17, 9e17")),
                HasSubstr("must add up to 1e+18 at most"));
}

TEST(Description, APartialProbeKeepsTheRestOfAnEarlierOne) {
    const Description earlier = parse_description(format_1);
    Survey survey;
    survey.description.cpu.numbers["triad_gb_s"] = 30;
    survey.description.cpu.caches.resize(1);
    Device& again = survey.description.devices.emplace_back(earlier.devices[1]);
    again.faults.clear();
    again.tables.emplace_back();
    const Description merged = with_earlier(survey, earlier);
    EXPECT_EQ(merged.cpu.numbers("triad_gb_s"), 30);
    EXPECT_EQ(merged.cpu.tables.size(), 1);
    EXPECT_EQ(merged.cpu.caches[0]("latency_ns"), 1.25);
    ASSERT_EQ(merged.devices.size(), 1);
    EXPECT_TRUE(merged.devices[0].faults.empty());
    EXPECT_EQ(with_absent_devices(merged, earlier).devices.size(), 3);

    survey.unlisted_kinds = {"cuda"};
    EXPECT_EQ(with_earlier(survey, earlier).devices.at(0).numbers("upload_gb_s"), 11);
}

TEST(Inventory, KnowsThisMachine) {
    Description here = describe_host();
    here.libraries = installed_libraries();
    EXPECT_GE(here.fact("cpu.threads"), here.fact("cpu.1.cores"));
    EXPECT_GE(here.fact("cpu.1.cores"), 1);
    EXPECT_GT(here.fact("memory.bytes"), 1e8);
    EXPECT_TRUE(here.has_library("stdc++", "6"));
    EXPECT_EQ(installed_libraries("stdc++"), (Libraries{{"stdc++", here.libraries["stdc++"]}}));
}
