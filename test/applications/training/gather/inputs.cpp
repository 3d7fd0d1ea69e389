#include <vector>

#include "gather_wrapper.h"

void gather_inputs(long n) {
    const std::vector<int> indices(n, 2);
    const std::vector<float> x = {0, 0, 4};
    float sum = 0;
    gather(n, indices, x, &sum);
}
