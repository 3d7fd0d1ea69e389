#include <cstdio>

#include "components.hpp"

const char* greeting();
Real one_step(Real x, Real y);

int main() {
    tutti::Vector<Real> x(4, 3);
    tutti::Vector<Real> y(4, 1);
    saxpy(4, 2, x, y);
    offset(4, y);
    std::printf("%g and %g: %s\n", y.read()[3], one_step(10, 1), greeting());
    for (const auto& [variant, calls] : tutti::stats().calls) {
        std::printf("%s %d\n", variant.c_str(), static_cast<int>(calls));
    }
}
