#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "tutti/runtime.h"
#include "tutti/vector.hpp"

template <class T>
std::vector<T> on_host(const tutti::Vector<T>& vector) {
    const auto elements = vector.read();
    return {elements.begin(), elements.end()};
}

/// Runs a test with the variant that its parameter names, and checks that no other ran.
class EachVariant : public testing::TestWithParam<std::string> {
public:
    static std::string name(const testing::TestParamInfo<std::string>& info) { return info.param; }

protected:
    void SetUp() override {
        const std::string& variant = GetParam();
        if (std::ranges::count(tutti::variants(variant.substr(0, variant.find('_'))), variant) == 0) {
            ASSERT_TRUE(variant.find("_cu") != std::string::npos || variant.ends_with("_opencl"))
                << "a host variant is missing";
            GTEST_SKIP() << "no device here runs " << variant;
        }
        only_.emplace(variant);
        tutti::reset_stats();
    }

    void TearDown() override {
        if (!IsSkipped()) {
            tutti::wait();
            const auto calls = tutti::stats().calls;
            EXPECT_EQ(calls.size(), 1U);
            EXPECT_TRUE(calls.contains(GetParam()));
        }
    }

    /// A call whose output overlaps an input runs only on the host.
    static bool runs_on_host() { return GetParam().ends_with("_cpu") || GetParam().ends_with("_openmp"); }

    /// Eighths from -4 to 4. Sums of their products are exact in any order, so results must be equal.
    std::vector<double> eighths(std::size_t count) {
        std::vector<double> numbers(count);
        std::ranges::generate(numbers, [this] { return static_cast<double>(random_() % 65) / 8 - 4; });
        return numbers;
    }

    std::mt19937 random_{2014};

private:
    std::optional<tutti::OnlyVariant> only_;
};
