#include "frontier.hpp"
#include "graph.hpp"

int bfs::search(int vertices, int edges, const int* offsets, const int* neighbours, int* levels) {
    for (int vertex = 0; vertex < vertices; ++vertex) {
        levels[vertex] = vertex == 0 ? 0 : unreached;
    }
    int level = 0;
    for (int has_grown = 1; has_grown != 0; level += has_grown) {
        expand(vertices, edges, offsets, neighbours, level, levels, &has_grown);
    }
    return level;
}
