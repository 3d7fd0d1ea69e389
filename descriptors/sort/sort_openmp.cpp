#include "../common/openmp.hpp"
#include "radix.hpp"

void sort_openmp(int n, const float* keys, float* sorted) {
    tutti::library::radix::sort<tutti::library::OpenMpTeam>(keys, n, sorted);
}
