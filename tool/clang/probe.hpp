// The text that tutti-clang adds to a source, and the headers that it supplies.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "clang/request.hpp"

namespace tutti::tool {

/// A template's body is examined for each of these, and only what is wrong in all of them counts.
constexpr std::array<const char*, 2> sample_types = {"int", "double"};

/// The function in the probe that has the described signature of the unit's function `index`.
std::string expected_name(std::size_t index);

/// Follows the source, so that the described signatures are read with its typedefs and macros.
std::string probe_of(const request::Unit& unit);

struct StandIn {
    const char* name;
    const char* text;
};

/// Headers that Clang wants and may not have.
extern const std::array<StandIn, 4> stand_ins;

}  // namespace tutti::tool
