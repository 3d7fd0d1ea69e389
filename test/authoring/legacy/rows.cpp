#include "rows.hpp"

#include <tutti/runtime.h>

#include <cstdio>
#include <vector>

#pragma tutti variant(model::bump)
void bump_cpu(int rows, double cells[][model::width]) {
    cells[rows - 1][model::width - 1] += 1;
}

#pragma tutti variant(turn)
void turn_cpu(int n, double faces[][sides + 1]) {
    faces[n - 1][sides] += 2;
}

#pragma tutti variant(model::add_up)
void add_up_cpu(int n, const float* values, model::Pair* sums) {
    *sums = {};
    for (int i = 0; i < n; ++i) {
        sums->first += values[i];
        sums->second[0] += 2 * values[i];
    }
}

int main() {
    double cells[2][model::width] = {};
    double faces[2][sides + 1] = {};
    model::bump(2, cells);
    turn(2, faces);

    const std::vector<float> values(1000, 1);
    const std::vector<tutti::Part> halves = {{"add_up_cpu", 1}, {"add_up_cpu", 1}};
    const tutti::OnlySplit only(halves);
    model::Pair sums = {};
    model::add_up(1000, values.data(), &sums);
    std::printf("cell %g, face %g, sums %g %g\n", cells[1][2], faces[1][sides], sums.first, sums.second[0]);
}
