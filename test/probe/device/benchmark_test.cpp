// A benchmark throws on a wrong result, so one that gives its figures has shown its kernels to be right.
// No test looks at how large a figure is.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "altered_device.hpp"
#include "probe/device/chains.hpp"
#include "probe/device/devices.hpp"
#include "probe/device/session.hpp"
#include "probe/request.hpp"

namespace tutti::runtime::devices {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct Kind {
    const char* name;
    std::unique_ptr<Accelerator> (*open)(int number);
    std::vector<Benchmark> (*benchmarks)(int number, Depth depth);
};

const auto both_kinds =
    testing::Values(Kind{"cuda", open_cuda, cuda_benchmarks}, Kind{"opencl", open_opencl, opencl_benchmarks});
const auto name_of_kind = [](const testing::TestParamInfo<Kind>& kind) { return kind.param.name; };

Findings findings_of(const std::shared_ptr<Session>& session, const std::string& name) {
    const std::vector<Benchmark> all = benchmarks_in(session);
    const auto place = std::ranges::find(all, name, &Benchmark::name) - all.begin();
    Findings findings;
    all.at(static_cast<std::size_t>(place)).measure(findings);
    return findings;
}

/// The columns that have a figure in any row.
std::set<std::string> filled_columns(const Table& table) {
    std::set<std::string> filled;
    EXPECT_NE(table.unit, "");
    EXPECT_FALSE(table.rows.empty());
    for (const Table::Row& row : table.rows) {
        EXPECT_EQ(row.figures.size(), table.columns.size()) << row.label;
        for (std::size_t column = 0; column < row.figures.size(); ++column) {
            if (const std::optional<Figure>& figure = row.figures[column]) {
                EXPECT_TRUE(std::isfinite(figure->median) && figure->median > 0 && figure->spread >= 0)
                    << row.label;
                filled.insert(table.columns.at(column));
            }
        }
    }
    return filled;
}

class DeviceKind : public testing::TestWithParam<Kind> {};
INSTANTIATE_TEST_SUITE_P(Each, DeviceKind, both_kinds, name_of_kind);

TEST_P(DeviceKind, HasEveryDeviceGroupAndNoNameTwice) {
    std::set<std::string> groups;
    std::set<std::string> names;
    for (const Benchmark& benchmark : GetParam().benchmarks(0, Depth::full)) {
        groups.insert(benchmark.group);
        EXPECT_TRUE(names.insert(benchmark.name).second) << benchmark.name;
    }
    EXPECT_EQ(groups,
              std::set<std::string>(std::ranges::find(probe_groups, "mathematics"), probe_groups.end()));
}

TEST_P(DeviceKind, ReportsAMissingDeviceOnlyWhenItIsMeasured) {
    for (const Benchmark& benchmark : GetParam().benchmarks(1000, Depth::full)) {
        Findings findings;
        EXPECT_THROW(benchmark.measure(findings), std::runtime_error) << benchmark.name;
        EXPECT_THAT(findings.rates, testing::IsEmpty());
    }
}

class OnDevice : public testing::TestWithParam<Kind> {
protected:
    void SetUp() override {
        try {
            first_ = GetParam().open(0);
        } catch (const std::runtime_error& fault) {
            GTEST_SKIP() << "no " << GetParam().name << " device: " << fault.what();
        }
    }

    static std::shared_ptr<Session> session_with(const Alterations& alterations, Depth depth = Depth::full) {
        const auto open = [alterations] {
            return std::make_unique<AlteredDevice>(GetParam().open(0), alterations);
        };
        return std::make_shared<Session>(open, depth, Effort{100 * microsecond, 3});
    }

private:
    std::unique_ptr<Accelerator> first_;  ///< keeps the driver started
};
INSTANTIATE_TEST_SUITE_P(Each, OnDevice, both_kinds, name_of_kind);

TEST_P(OnDevice, AQuickProbeGivesEveryRate) {
    const auto session = session_with({}, Depth::quick);
    std::set<std::string> rates;
    for (const Benchmark& benchmark : benchmarks_in(session)) {
        if (benchmark.is_essential) {
            const Findings findings = findings_of(session, benchmark.name);
            EXPECT_THAT(filled_columns(findings.table), testing::Not(testing::IsEmpty())) << benchmark.name;
            for (const auto& [name, rate] : findings.rates) {
                EXPECT_GT(rate, 0) << name;
                rates.insert(name);
            }
        }
    }
    EXPECT_EQ(rates.erase("double_gflop_s") == 1, session->traits().has_double);
    EXPECT_THAT(rates, testing::UnorderedElementsAre("triad_gb_s", "read_gb_s", "float_gflop_s", "launch_us",
                                                     "queued_launch_us", "copy_latency_us", "upload_gb_s",
                                                     "download_gb_s", "pinned_upload_gb_s",
                                                     "pinned_download_gb_s", "startup_ms"));
}

TEST_P(OnDevice, BenchmarksFillTheirTablesWithinASmallDevicesLimits) {
    const auto session = session_with({});
    for (const char* name :
         {"startup", "copy_latency", "copy_bandwidth", "empty_launch", "global_patterns", "memory_kinds",
          "bank_conflicts", "divergence", "barriers", "atomics", "group_size_bandwidth", "group_count"}) {
        SCOPED_TRACE(name);
        const Table table = findings_of(session, name).table;
        std::set<std::string> expected(table.columns.begin(), table.columns.end());
        if (!session->traits().has_images) {
            expected.erase("image");
        }
        EXPECT_EQ(filled_columns(table), expected);
    }
}

TEST_P(OnDevice, OperationsOfEachTypeAndShapeAgreeWithTheHost) {
    const auto session = session_with({});
    const std::size_t widest = session->traits().widest_vector;
    EXPECT_GT(chain_rate<Word>(*session, {Operation::multiply, 1}).median, 0);
    EXPECT_GT(chain_rate<Word>(*session, {Operation::divide, widest}).median, 0);
    EXPECT_GT(chain_rate<float>(*session, {Operation::log, 2}).median, 0);
    EXPECT_GT(chain_rate<float>(*session, {Operation::sqrt, 4, true}).median, 0);
    if (session->traits().has_double) {
        EXPECT_GT(chain_rate<double>(*session, {Operation::add, widest}).median, 0);
    }
}

TEST_P(OnDevice, EveryWidthAndGroupSizeAgreesWithTheHost) {
    const auto session = session_with({});
    if (session->traits().widest_vector > 4) {
        GTEST_SKIP() << "OpenCL's compilers take too long; `tutti probe --full` makes the same checks";
    }
    for (const char* name : {"global_bandwidth", "int_operations", "float_operations", "double_operations",
                             "group_size_arithmetic"}) {
        const Table table = findings_of(session, name).table;
        EXPECT_EQ(filled_columns(table).size(), table.columns.size()) << name;
    }
}

TEST_P(OnDevice, WhatADeviceLacksIsLeftEmpty) {
    const auto session = session_with({.lacks_features = true}, Depth::quick);
    const auto filled = [&](const char* name) { return filled_columns(findings_of(session, name).table); };
    EXPECT_THAT(findings_of(session, "peak_arithmetic").rates,
                testing::ElementsAre(testing::Key("float_gflop_s")));
    EXPECT_THAT(filled("memory_kinds"), testing::ElementsAre("constant", "global"));
    EXPECT_THAT(filled("atomics"), testing::ElementsAre("global"));
    for (const char* name : {"double_operations", "bank_conflicts", "barriers"}) {
        EXPECT_THAT(filled(name), testing::IsEmpty()) << name;
    }
}

void expect_wrong_results(const std::shared_ptr<Session>& session, const std::vector<const char*>& names) {
    for (const char* name : names) {
        EXPECT_THAT([&] { findings_of(session, name); },
                    ThrowsMessage<std::runtime_error>(HasSubstr("wrong result")))
            << name;
    }
}

TEST_P(OnDevice, AKernelThatDoesNothingIsReported) {
    expect_wrong_results(
        session_with({.drops_launches = true}),
        {"global_bandwidth", "peak_arithmetic", "global_patterns", "memory_kinds", "bank_conflicts",
         "divergence", "barriers", "atomics", "group_size_arithmetic", "group_count"});
}

TEST_P(OnDevice, AKernelThatDoesTooLittleIsReported) {
    expect_wrong_results(session_with({.drops_a_round = true}, Depth::quick),
                         {"peak_arithmetic", "memory_kinds", "divergence", "barriers", "atomics"});
}

TEST_P(OnDevice, OneWrongBitIsReported) {
    expect_wrong_results(session_with({.spoils_downloads = true}, Depth::quick),
                         {"copy_latency", "copy_bandwidth", "global_bandwidth", "group_size_bandwidth"});
}

}  // namespace
}  // namespace tutti::runtime::devices
