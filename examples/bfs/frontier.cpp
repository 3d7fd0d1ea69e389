#include "frontier.hpp"

namespace bfs {

#pragma tutti variant(expand) target(cpu)
void expand(int vertices, int /*edges*/, const int* offsets, const int* neighbours, int level, int* levels,
            int* has_grown) {
    *has_grown = 0;
    for (int vertex = 0; vertex < vertices; ++vertex) {
        for (int edge = offsets[vertex]; levels[vertex] == level && edge < offsets[vertex + 1]; ++edge) {
            if (levels[neighbours[edge]] == unreached) {
                levels[neighbours[edge]] = level + 1;
                *has_grown = 1;
            }
        }
    }
}

// Threads may reach one vertex together, and then write the same level.
#pragma tutti variant(expand) target(openmp)
void expand_openmp(int vertices, int /*edges*/, const int* offsets, const int* neighbours, int level,
                   int* levels, int* has_grown) {
    const auto level_of = [levels](int vertex) { return __atomic_load_n(&levels[vertex], __ATOMIC_RELAXED); };
    int any = 0;
#pragma omp parallel for schedule(static, 1024) reduction(| : any)
    for (int vertex = 0; vertex < vertices; ++vertex) {
        for (int edge = offsets[vertex]; level_of(vertex) == level && edge < offsets[vertex + 1]; ++edge) {
            if (level_of(neighbours[edge]) == unreached) {
                __atomic_store_n(&levels[neighbours[edge]], level + 1, __ATOMIC_RELAXED);
                any = 1;
            }
        }
    }
    *has_grown = any;
}

}  // namespace bfs
