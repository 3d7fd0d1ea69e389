// Breadth-first search of a random graph, a level at a time. Nothing here knows of Tutti.
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "graph.hpp"

int main(int argc, char** argv) {
    constexpr long most_vertices = 100'000'000;
    char* end = nullptr;
    const long vertices = argc > 1 ? std::strtol(argv[1], &end, 10) : 1'000'000;
    if (argc > 2 || (end != nullptr && *end != '\0') || vertices < 1 || vertices > most_vertices) {
        std::fprintf(stderr, "usage: bfs [VERTICES], a whole number from 1 to %ld\n", most_vertices);
        return 2;
    }
    const bfs::Graph graph = bfs::random_graph(static_cast<int>(vertices));
    std::vector<int> levels(static_cast<std::size_t>(vertices));
    const int depth = bfs::search(static_cast<int>(vertices), graph.offsets.back(), graph.offsets.data(),
                                  graph.neighbours.data(), levels.data());
    std::printf("depth %d\nsum of distances %ld\n", depth, std::accumulate(levels.begin(), levels.end(), 0L));
}
