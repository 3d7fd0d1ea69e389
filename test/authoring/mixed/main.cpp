#include <cstdio>
#include <vector>

#include "components.hpp"

extern "C" int last_corner();

int main() {
    tutti::Vector<physics::Body> bodies(4, {1, 2});
    physics::advance(4, {0, 1}, bodies);
    std::vector<double> places(4);
    std::printf("total %g\n", physics::scale(4, bodies, places));

    tutti::Vector<double> all(2, 9.0);
    physics::halve(all);
    int matrix[] = {1, 2, 3, 4, 0, 5, 6, 7, 8, 0};
    other::scale(2, 4, 5, matrix);
    std::printf("half %g, scaled %d %d\n", all.read()[1], matrix[3], matrix[8]);

    std::vector<float> x(6);
    set_all(6, 1.5F, x);
    shift(6, 2, x.data());
    float sum = 0;
    add_up(6, x.data(), &sum);
    int corner[4];
    corners(corner);
    count(&corner[2]);
    std::printf("sum %g, corners %d %d\n", sum, corner[2], last_corner());
    for (const auto& [variant, calls] : tutti::stats().calls) {
        std::printf("%s\n", variant.c_str());
    }
}
