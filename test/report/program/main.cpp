// Ten calls on a plain array, and twelve on a container that the host changes in between.
#include <iostream>
#include <vector>

#include "components.hpp"

int main() {
    constexpr int n = 1 << 18;
    std::vector<float> plain(n);
    for (int step = 0; step < 10; ++step) {
        shift(n, plain);
    }
    tutti::Vector<float> container(n, 0.F);
    for (int step = 0; step < 12; ++step) {
        shift(n, container);
        container.write()[0] += 1;
    }
    std::cout << plain[0] << ' ' << container.read()[0] << '\n';
}
