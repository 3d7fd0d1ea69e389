// For training. Some nights are followed for less time, so that the models can tell the number of rays from
// the sum of their steps and from the longest.
#include <random>

#include "scene.hpp"

void trace_inputs(int n) {
    std::mt19937 random(static_cast<unsigned>(n));
    Scene scene = clear_night(0);
    scene.most_steps >>= static_cast<int>(random() % 3);
    scene.aim(n);
    std::vector<double> ends;
    scene.trace_into(ends);
}
