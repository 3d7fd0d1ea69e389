// Talking to tutti-clang. A request has a "job", "units" to parse, and "headers" that are laid over the disk.
// The answer is an array with an object for each unit. A place in it is a "file" and an "offset".
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compose/plan.hpp"

namespace tutti::tool {

/// JSON strings are UTF-8. A path that is not comes out wrong, and Clang then cannot read it.
std::string dumped(const nlohmann::json& json);

/// Only flags that can change a declaration are passed on; the rest may mean nothing to Clang.
Words clang_arguments(const Unit& unit, const Toolchain& toolchain, const Path& folder);

/// Null if there is no answer for each unit.
nlohmann::json ask_clang(const Path& inspector, const nlohmann::json& request);

/// For a job that cannot be done without Clang: no answer is thrown.
nlohmann::json insist_on_clang(const Toolchain& toolchain, const nlohmann::json& request);

/// Nowhere, if the file cannot be read.
Location place_in(const nlohmann::json& located);

/// The "errors" of one unit's answer.
std::vector<Written> errors_in(const nlohmann::json& answer);

/// From a list that clang/fields.hpp has made.
std::vector<Field> fields_in(const nlohmann::json& list);

}  // namespace tutti::tool
