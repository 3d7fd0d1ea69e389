#include "../common/openmp.hpp"
#include "tally.hpp"

void histogram_openmp(int n, const float* x, float low, float high, int bins, unsigned* counts) {
    tutti::library::tally<tutti::library::OpenMpTeam>(n, x, tutti::library::binning_of(low, high, bins),
                                                      counts);
}
