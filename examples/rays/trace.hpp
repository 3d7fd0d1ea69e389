#pragma once

#include "ray.h"

/// Follows rays from a source above the origin until they pass the highest level or have taken `most_steps`.
/// Levels are `spacing` metres apart from the ground up, and the ground is a mirror. A direction is the unit
/// normal of the wave front: east, north and up. `expected_steps` only tells Tutti where to cut.
#pragma tutti interface in(air[levels][air_columns], directions[n][3], expected_steps[n])
#pragma tutti interface out(ends[n][end_columns]) tolerance(1e-7)
#pragma tutti interface split(n) cost(expected_steps[i])
#pragma tutti interface range(n : 16, 1 << 19) inputs(trace_inputs)
void trace(int n, int levels, double spacing, const double* air, double source_height, double step_seconds,
           int most_steps, const double* directions, const int* expected_steps, double* ends);
