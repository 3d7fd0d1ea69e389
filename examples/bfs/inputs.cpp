// For training: a level in the middle of a search, with a quarter of the vertices on it and half unreached.
#include "frontier.hpp"
#include "graph.hpp"

void expand_inputs(int vertices) {
    const bfs::Graph graph = bfs::random_graph(vertices);
    std::vector<int> levels;
    levels.reserve(static_cast<std::size_t>(vertices));
    for (int vertex = 0; vertex < vertices; ++vertex) {
        levels.push_back(vertex % 4 < 2 ? vertex % 4 : bfs::unreached);
    }
    int has_grown = 0;
    bfs::expand(vertices, graph.offsets.back(), graph.offsets.data(), graph.neighbours.data(), 1,
                levels.data(), &has_grown);
}
