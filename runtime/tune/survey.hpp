// Trains or verifies one interface over its ranges.
#pragma once

#include "tune/examiner.hpp"
#include "tune/planner.hpp"
#include "tune/progress.hpp"

namespace tutti::runtime {

/// Prints what it found, and says whether all went well.
bool survey(const tutti_training& plan, Examination& examination, Sampling sampling, Seconds deadline,
            Progress& progress);

/// Throws a tutti::Error if they cannot be stored.
void save_models();

}  // namespace tutti::runtime
