// A probe's place beside the earlier ones.
#pragma once

#include <filesystem>

#include "probe/program/survey.hpp"

namespace tutti::runtime {

/// What the machine has now, with the earlier measurements of those parts that were not repeated.
Description with_earlier(const Survey& survey, const Description& earlier);

/// Adds the stored description to the survey's, and stores that. Throws std::runtime_error.
void keep(Survey& survey, const std::filesystem::path& file);

}  // namespace tutti::runtime
