#include "churned.h"

#pragma tutti variant(churn) launch(n) group(128)
__kernel void churn(int n, __global const int* steps, __global const unsigned* seeds,
                    __global unsigned* states) {
    const long item = get_global_id(0);
    if (item < n) {
        states[item] = churned(seeds[item], steps[item]);
    }
}
