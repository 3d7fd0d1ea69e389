#include <fstream>

#include "checks.hpp"

namespace {

bool is_mpi_loaded() {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        if (line.find("/libmpi.") != line.npos || line.find("/libstarpumpi") != line.npos) {
            return true;
        }
    }
    return false;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string part = argv[1];
    if (part == "local") {
        Numbers x(10, 2), y(10, 1);
        axpy(10, 3, x, y);
        REQUIRE(y[9] == 7);
        std::printf("MPI is loaded: %d\n", is_mpi_loaded());
        return 0;
    }
    if (part == "host" || part == "opencl" || part == "cuda") {
        const unsigned seeds = argc > 3 ? std::atoi(argv[3]) : 2;
        for (unsigned seed = 1; seed <= seeds; ++seed) {
            run_random_program(seed, std::atoi(argv[2]), part);
        }
        if (part == "host") {
            check_features();
            check_refusals();
        }
    } else {
        commit_fault(part);
    }
    std::printf("rank %d of %d is done; MPI is loaded: %d\n", tutti::rank(), tutti::ranks(), is_mpi_loaded());
}
