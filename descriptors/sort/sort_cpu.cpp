#include "radix.hpp"

void sort_cpu(int n, const float* keys, float* sorted) {
    tutti::library::radix::sort<tutti::library::Alone>(keys, n, sorted);
}
