#include "templates.hpp"

#include <stdexcept>

#pragma tutti variant(algebra::grow)
template <class T>
void grow_cpu(int n, const T& by, T* x) {
    if (n == 0) {
        throw std::runtime_error("nothing grows");
    }
    for (int i = 0; i < n; ++i) {
        x[i] *= by;
    }
}
