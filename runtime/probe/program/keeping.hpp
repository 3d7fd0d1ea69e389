// A probe's place beside the earlier ones.
#pragma once

#include <filesystem>

#include "probe/program/survey.hpp"

namespace tutti::runtime {

/// What the machine has now, with the earlier measurements of those parts that were not repeated.
Description with_earlier(const Survey& survey, const Description& earlier);

/// With those devices of `earlier` too that it lacks. They may be hidden today, or belong to another node
/// that shares the store.
Description with_absent_devices(Description description, const Description& earlier);

/// Adds the stored measurements to the survey's, and stores them all. Throws std::runtime_error.
void keep(Survey& survey, const std::filesystem::path& file);

}  // namespace tutti::runtime
