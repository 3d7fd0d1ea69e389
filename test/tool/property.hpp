// Runs a RapidCheck property from a fixed seed, so that a failure can be repeated.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace tutti::tool {

template <class Property>
testing::AssertionResult holds(int case_count, Property property) {
    rc::detail::TestParams parameters;
    parameters.seed = 2014;
    parameters.maxSuccess = case_count;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    if (result.is<rc::detail::SuccessResult>()) {
        return testing::AssertionSuccess();
    }
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    return testing::AssertionFailure() << report.str();
}

/// From `low` to `high`, both included, and as evenly in the first cases as in the last.
inline int any_number(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline std::string any_of(const std::vector<std::string>& choices) {
    return choices[any_number(0, static_cast<int>(choices.size()) - 1)];
}

}  // namespace tutti::tool
