#pragma once

namespace bfs {

constexpr int unreached = -1;

/// Gives level + 1 to each unreached neighbour of a vertex on `level`, and says whether there was one.
#pragma tutti interface in(offsets[vertices + 1], neighbours[edges]) inout(levels[vertices]) out(has_grown)
#pragma tutti interface range(vertices : 16, 1 << 23) inputs(expand_inputs) tolerance(0)
void expand(int vertices, int edges, const int* offsets, const int* neighbours, int level, int* levels,
            int* has_grown);

}  // namespace bfs
