// A kernel is timed only once the host has found its results right: then no compiler has dropped its work.
#pragma once

#include <functional>
#include <string>

#include "probe/device/accelerator.hpp"

namespace tutti::runtime::devices {

/// A kernel with rounds is checked on this many: more than one, and odd, since some steps undo each other.
inline constexpr Word checked_rounds = 3;

constexpr Word folded(Word word) {
    return word ^ (word >> 15U);
}

/// What the buffers and tables hold, and where random reads go. It matches kernels/dialect.h.
constexpr Word scrambled(std::size_t index) {
    return folded(folded((static_cast<Word>(index) + 1U) * 2654435761U) * 2246822519U);
}

/// Compares a stretch at each end and in the middle of the `count` values, which keeps the host's work small.
/// Throws, naming `maker`, if one is off by more than the share `tolerance`. For Word, float and double.
template <class Value>
void expect_values(Accelerator& device, const std::string& maker, const Memory& values, std::size_t count,
                   const std::function<Value(std::size_t index)>& expected, double tolerance = 0);

}  // namespace tutti::runtime::devices
