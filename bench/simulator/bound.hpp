#pragma once

#include "pipeline.hpp"

namespace simulator {

/// No schedule of all the tiles is shorter than this many seconds. A linear programme shares each operation
/// among the places; where a reader's share of a device differs from the writer's, the data loads that link.
/// Order, latency and the window are left out.
double makespan_bound(const Pipeline& pipeline);

}  // namespace simulator
