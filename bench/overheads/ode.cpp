// The ode example forced to CUDA, against the same solver and kernels on plain CUDA and on plain StarPU.
#include <cstdio>

#include "../../examples/ode/only_target.hpp"
#include "../baseline/plain_starpu.hpp"
#include "parts.hpp"

#ifdef STARPU_USE_CUDA
#include <functional>
#include <string_view>

#include "../common/timing.hpp"
#include "cuda_array.hpp"
#include "ode_by_hand.hpp"
#include "starpu_array.hpp"
// After the overloads that it calls.
#include "../../examples/ode/solver.hpp"

namespace {

constexpr double zero = 0;

template <class Array>
struct ScalarOf : Array {
    ScalarOf() : Array(1, &zero) {}

    double get() const {
        return this->read([](const double* value) { return *value; });
    }
};

/// One way's times, for fixed and for adaptive steps, and a hash of where each round ended.
struct Record {
    std::array<std::vector<double>, 2> seconds;
    std::vector<std::size_t> results;
};

struct Problem {
    int n;
    int steps;
    std::vector<double> start;
    Record tutti{}, cuda{}, starpu{};
    std::array<std::int64_t, 2> kernels{};

    std::size_t hash(const double* y) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(y), n * sizeof(double)});
    }
};

/// Reading the norm of the result is how every way waits for its last kernel.
template <class Vector, class Scalar>
double time_solve(Solver<Vector, Scalar>& solver, int n, Vector& y, Scalar& norm, const Stepping& stepping) {
    return seconds_of([&] {
        solver.solve(y, stepping);
        ode_norm(n, y, norm);
        if (!(norm.get() < 2)) {
            throw std::runtime_error("the wave has grown");
        }
    });
}

template <class Scalar, class Vector>
void time_round(Problem& problem, Record& record, Vector& y) {
    Solver<Vector, Scalar> solver(problem.n);
    Scalar norm;
    // Uploads, allocates, and gives each kernel the runs that calibrate a history model.
    time_solve(solver, problem.n, y, norm, {.steps = 15});
    for (int repeat = 0; repeat < 3; ++repeat) {
        for (const bool adaptive : {false, true}) {
            CudaArray::launches = 0;
            record.seconds[adaptive].push_back(
                time_solve(solver, problem.n, y, norm, {.steps = problem.steps, .adaptive = adaptive}));
            if constexpr (std::is_same_v<Vector, CudaArray>) {
                problem.kernels[adaptive] = CudaArray::launches;
            }
        }
    }
}

template <class Array>
void time_by_hand(Problem& problem, Record& record) {
    Array y(problem.n, problem.start.data());
    time_round<ScalarOf<Array>>(problem, record, y);
    record.results.push_back(y.read([&](const double* values) { return problem.hash(values); }));
}

void time_tutti(Problem& problem) {
    const OnlyTarget only("cuda");
    tutti::Vector<double> y(problem.start);
    time_round<tutti::Scalar<double>>(problem, problem.tutti, y);
    const auto result = y.read();
    problem.tutti.results.push_back(problem.hash(result.data()));
}

Problem problem_with_kernels_of(double seconds, int steps) {
    const CudaArray::Stream stream;
    std::size_t free = 0;
    std::size_t total = 0;
    check_cuda(cudaMemGetInfo(&free, &total));
    // The solver has seven arrays; leave as much again.
    const int most = static_cast<int>(std::min<std::size_t>(free / 14 / sizeof(double), 1 << 28));
    const int n = amount_taking(seconds, 1 << 22, most, [](int size) {
        CudaArray y(size);
        Solver<CudaArray, ScalarOf<CudaArray>> solver(size);
        ScalarOf<CudaArray> norm;
        time_solve(solver, size, y, norm, {.steps = 1, .adaptive = false});
        CudaArray::launches = 0;
        const double time = time_solve(solver, size, y, norm, {.steps = 5, .adaptive = false});
        return time / static_cast<double>(CudaArray::launches);
    });
    return {n, steps, wave::at_time(n, 0)};
}

void print(const Problem& problem, bool against_cuda) {
    for (const bool adaptive : {false, true}) {
        const double tutti = median(problem.tutti.seconds[adaptive]);
        const double cuda = median(problem.cuda.seconds[adaptive]);
        const double starpu = median(problem.starpu.seconds[adaptive]);
        std::printf("%9d %-8s %6ld %9.1f %8.2f %8.2f %8.2f %7.3f %8.3f  %s %s\n", problem.n,
                    adaptive ? "adaptive" : "fixed", problem.kernels[adaptive],
                    cuda / static_cast<double>(problem.kernels[adaptive]) * 1e6, tutti * 1e3, cuda * 1e3,
                    starpu * 1e3, tutti / cuda, tutti / starpu,
                    against_cuda ? "1.1 x CUDA:" : "1.0 x StarPU:",
                    against_cuda ? verdict(tutti / cuda, 1.1) : verdict(tutti / starpu, 1));
    }
    if (problem.tutti.results != problem.cuda.results || problem.starpu.results != problem.cuda.results) {
        throw std::runtime_error(
            std::string(problem.tutti.results != problem.cuda.results ? "Tutti" : "StarPU") +
            " and plain CUDA end with different results");
    }
}

void compare(Effort effort) {
    const bool full = effort == Effort::full;
    tutti::shutdown();
    std::array problems{problem_with_kernels_of(full ? 200e-6 : 20e-6, full ? 40 : 2),
                        problem_with_kernels_of(20e-6, full ? 150 : 2)};
    for (int round = 0; round < (full ? 3 : 1); ++round) {
        for (Problem& problem : problems) {
            const CudaArray::Stream stream;
            time_by_hand<CudaArray>(problem, problem.cuda);
        }
        std::ranges::for_each(problems, time_tutti);
        const PlainStarpu starpu(Workers::one_gpu);
        for (Problem& problem : problems) {
            time_by_hand<StarpuArray>(problem, problem.starpu);
        }
    }
    std::printf("\node: milliseconds a solve\n%9s %-8s %6s %9s %8s %8s %8s %7s %8s  %s\n", "size", "steps",
                "calls", "kernel us", "Tutti", "CUDA", "StarPU", "/ CUDA", "/ StarPU", "target");
    print(problems[0], true);
    print(problems[1], false);
    std::puts("All three end with the same bits.");
}

}  // namespace
#endif

void bench_ode([[maybe_unused]] Effort effort) {
#ifdef STARPU_USE_CUDA
    if (OnlyTarget::runs_here("cuda")) {
        compare(effort);
        return;
    }
#endif
    std::puts("\node: skipped: no CUDA device");
}
