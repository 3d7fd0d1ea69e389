#include <tutti/variant.h>

#include "assign.h"
#include "kernels.cuh"

// Runs once on each GPU, and again only if the points change.
void transpose_cuda(int count, int dimensions, int /*clusters*/, const float* points,
                    const float* /*centres*/, int* /*labels*/, double* /*totals*/) {
    float* by_axis = tutti::keep_memory<float>(static_cast<size_t>(count) * dimensions);
    launch_transpose(count, dimensions, points, by_axis, tutti::cuda_stream());
}

#pragma tutti variant(assign) target(cuda) async prepare(transpose_cuda : points)
#pragma tutti variant when(count > 0 && clusters > 0)
#pragma tutti variant when((clusters + centres_at_once) * (dimensions + 1L) <= most_entries)
void assign_cuda(int count, int dimensions, int clusters, const float* points, const float* centres,
                 int* labels, double* totals) {
    const auto* by_axis = static_cast<const float*>(tutti_prepared());
    double* partials = tutti::scratch<double>(partial_count(count, dimensions, clusters));
    launch_assignment(count, dimensions, clusters, points, by_axis, centres, labels, partials, totals,
                      tutti::cuda_stream());
}
