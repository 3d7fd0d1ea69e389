#include <cstdio>

#include "components.hpp"

int main() {
    float real = 0.5F;
    long whole = 1;
    raise_by(&real);
    raise_by(&whole);
    std::printf("raised: %g %ld\n", real, whole);
}
