#pragma once

#include <vector>

namespace bfs {

/// The neighbours of vertex v are those from offsets[v] up to offsets[v + 1].
struct Graph {
    std::vector<int> offsets;
    std::vector<int> neighbours;
};

/// Each vertex leads to the next, and to up to ten at random. The same on every machine.
Graph random_graph(int vertices);

/// Fills in each vertex's distance from vertex 0, and returns the greatest.
int search(int vertices, int edges, const int* offsets, const int* neighbours, int* levels);

}  // namespace bfs
