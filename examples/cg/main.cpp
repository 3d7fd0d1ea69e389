// Solves A x = b on any number of MPI ranks. Nothing here knows of Tutti.
#include <mpi.h>

#include <charconv>
#include <cstdio>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>

#include "solver.hpp"

namespace {

struct Options {
    std::string path;
    int side = 0;
    cg::Limits limits;
};

struct UsageError : std::runtime_error {
    explicit UsageError(const std::string& cause)
        : std::runtime_error("cg: error: " + cause +
                             "\nusage: cg [--tolerance T] [--iterations N] [--poisson SIDE | MATRIX.mtx]") {}
};

template <class Number>
Number number_from(const std::string& option, const std::string& text, Number least, Number most) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault == std::errc() && *end == '\0' && number >= least && number <= most) {
        return number;
    }
    std::ostringstream cause;
    cause << option << " takes a number from " << least << " to " << most << ", not '" << text << "'";
    throw UsageError(cause.str());
}

Options parse(int argc, char** argv) {
    Options options;
    for (int at = 1; at < argc; ++at) {
        const std::string word = argv[at];
        const auto value = [&] { return ++at < argc ? argv[at] : ""; };
        if (word == "--poisson") {
            options.side = number_from(word, value(), 1, cg::longest_side);
        } else if (word == "--tolerance") {
            options.limits.tolerance = number_from(word, value(), 1e-16, 1.0);
        } else if (word == "--iterations") {
            options.limits.iterations = number_from(word, value(), 1, 1'000'000'000);
        } else if (word.empty() || word.starts_with('-') || !options.path.empty()) {
            throw UsageError("unexpected argument '" + word + "'");
        } else {
            options.path = word;
        }
    }
    if (options.path.empty() == (options.side == 0)) {
        throw UsageError("give either a file or --poisson");
    }
    return options;
}

int solve_and_report(const cg::System& system, cg::Limits limits, int rank) {
    cg::Halo halo(system);
    cg::Vectors vectors(system.rows());
    const cg::Outcome outcome = cg::solve(system, halo, limits, vectors);
    const double residual = cg::true_residual(system, halo, vectors.x);
    double sum = std::accumulate(vectors.x.begin(), vectors.x.end(), 0.0);
    cg::sum_over_ranks(&sum, 1);
    if (rank == 0 && outcome.ending == cg::Outcome::converged) {
        std::printf("rows %d\niterations %d\nresidual %.6e\nsum_x %.17g\n", system.all_rows,
                    outcome.iterations, residual, sum);
    } else if (rank == 0 && outcome.ending == cg::Outcome::not_positive_definite) {
        std::fprintf(stderr, "cg: error: iteration %d shows that the matrix is not positive definite\n",
                     outcome.iterations + 1);
    } else if (rank == 0) {
        std::fprintf(stderr,
                     "cg: error: no convergence: the residual is %.1e after %d iterations; check that the "
                     "matrix is symmetric, or raise --iterations or --tolerance\n",
                     residual, outcome.iterations);
    }
    return outcome.ending == cg::Outcome::converged ? 0 : 1;
}

int run(int argc, char** argv) {
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    Options options;
    cg::System system;
    std::string complaint;
    struct {
        int status;
        int rank;
    } worst{0, rank};
    try {
        options = parse(argc, argv);
        system = options.path.empty() ? cg::poisson_system(options.side, rank, ranks)
                                      : cg::read_system(options.path, rank, ranks);
    } catch (const std::runtime_error& error) {
        complaint = error.what();
        worst.status = dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : 1;
    }
    // A fault may lie in one rank's rows. All ranks end, and the first that found one speaks.
    MPI_Allreduce(MPI_IN_PLACE, &worst, 1, MPI_2INT, MPI_MAXLOC, MPI_COMM_WORLD);
    if (worst.status != 0 && worst.rank == rank) {
        std::fprintf(stderr, "%s\n", complaint.c_str());
    }
    return worst.status != 0 ? worst.status : solve_and_report(system, options.limits, rank);
}

}  // namespace

int main(int argc, char** argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    try {
        if (threading < MPI_THREAD_FUNNELED) {
            throw std::runtime_error("this MPI allows no threads beside it");
        }
        const int status = run(argc, argv);
        MPI_Finalize();
        return status;
    } catch (const std::exception& error) {
        // The other ranks may be waiting for this one.
        std::fprintf(stderr, "cg: error: %s\n", error.what());
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}
