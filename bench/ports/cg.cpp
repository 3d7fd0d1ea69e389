// The cg example against its hand-written versions, on any number of ranks.
#include <mpi.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "cg_by_hand.hpp"
#include "contest.hpp"
#include "tutti/runtime.h"

namespace {

bool compare(const std::string& name, const cg::System& system, int ranks, const Options& options,
             bool has_gpu) {
    const cg::Limits limits;
    cg::Halo halo(system);
    cg::Vectors vectors(system.rows());

    Contest contest;
    contest.tutti = [&] { return cg::solve(system, halo, limits, vectors).iterations; };
    contest.openmp = [&](int threads) { return cg::solve_by_openmp(threads, system, halo, limits, vectors); };
    if (has_gpu) {
        contest.cuda = [&] { return cg::solve_by_cuda(system, halo, limits, vectors.x.data()); };
    }
    contest.spoil_result = [&] { std::ranges::fill(vectors.x, 0); };
    contest.result_is_right = [&] {
        return cg::true_residual(system, halo, vectors.x) < 2 * limits.tolerance;
    };
    contest.of_all_ranks = [](double seconds) {
        MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        return seconds;
    };
    contest.ranks = ranks;
    return hold(name, contest, options);
}

bool run(const Options& options) {
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (rank > 0 && std::freopen("/dev/null", "w", stdout) == nullptr) {
        throw std::runtime_error("cannot silence rank " + std::to_string(rank));
    }
    const bool has_gpu = cg::solve_by_cuda != nullptr &&
                         std::ranges::count(tutti::variants("cg::multiply"), "multiply_cuda") > 0;
    if (!begin_table(("cg on " + std::to_string(ranks) + (ranks > 1 ? " ranks" : " rank")).c_str(), options,
                     has_gpu)) {
        return true;
    }
    const auto compare_cube = [&](const std::string& size, int side) {
        return compare(size + " " + std::to_string(side) + "^3", cg::poisson_system(side, rank, ranks), ranks,
                       options, has_gpu);
    };
    if (options.is_quick) {
        return compare_cube("quick", 5);
    }
    bool agrees = true;
    if (options.wants("small")) {
        agrees = options.matrix.empty()
                     ? compare_cube("small", 13)
                     : compare("small " + std::filesystem::path(options.matrix).stem().string(),
                               cg::read_system(options.matrix, rank, ranks), ranks, options, has_gpu);
    }
    for (const auto& [size, side] : {std::pair{"middle", 64}, {"large", 160}}) {
        agrees = (!options.wants(size) || compare_cube(size, side)) && agrees;
    }
    return agrees;
}

}  // namespace

int main(int argc, char** argv) {
    const Options options = parse_options(argc, argv);
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    try {
        const bool agrees = run(options);
        MPI_Finalize();
        return agrees ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}
