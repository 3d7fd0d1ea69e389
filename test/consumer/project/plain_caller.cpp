#include "saxpy.hpp"

Real one_step(Real x, Real y) {
    saxpy(1, 2, &x, &y);
    return y;
}
