#include "tally.hpp"

void histogram_cpu(int n, const float* x, float low, float high, int bins, unsigned* counts) {
    tutti::library::tally<tutti::library::Alone>(n, x, tutti::library::binning_of(low, high, bins), counts);
}
