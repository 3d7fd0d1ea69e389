#include "sweep.hpp"

void stencil_cpu(int rows, int cols, double centre, double neighbour, const double* in, double* out) {
    tutti::library::sweep<tutti::library::Alone>(rows, cols, centre, neighbour, in, out);
}
