#include "graph.hpp"

#include <random>

bfs::Graph bfs::random_graph(int vertices) {
    std::minstd_rand random(1);
    Graph graph{{0}, {}};
    for (int vertex = 0; vertex < vertices; ++vertex) {
        graph.neighbours.push_back((vertex + 1) % vertices);
        for (auto more = random() % 11; more > 0; --more) {
            graph.neighbours.push_back(static_cast<int>(random() % static_cast<unsigned>(vertices)));
        }
        graph.offsets.push_back(static_cast<int>(graph.neighbours.size()));
    }
    return graph;
}
