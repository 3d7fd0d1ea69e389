#include "../common/openmp.hpp"
#include "sweep.hpp"

void stencil_openmp(int rows, int cols, double centre, double neighbour, const double* in, double* out) {
    tutti::library::sweep<tutti::library::OpenMpTeam>(rows, cols, centre, neighbour, in, out);
}
