#include <iostream>
#include <vector>

#include "components.hpp"

int main() {
    for (const int n : {10, 10'000'000}) {
        std::vector<float> x(n, 2);
        tutti::reset_stats();
        scale(n, 21, x);
        std::cout << n << " elements: " << x.back() << ", by " << tutti::stats().calls.begin()->first << '\n';
    }
}
