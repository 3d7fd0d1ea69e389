// What Tutti adds to a tiny blocking call, beside calling the sequential variant directly.
#include <cstdio>
#include <random>

#include "../common/timing.hpp"
#include "parts.hpp"
#include "run.hpp"

void gemm_loops(int m, int n, int k, const double* a, const double* b, double* c);
void gemm_openblas(int m, int n, int k, const double* a, const double* b, double* c);
void spmv_cpu(int rows, int cols, int nnz, const double* values, const int* row_offsets,
              const int* col_indices, const double* x, double* y);
void sort_cpu(int n, const float* keys, float* sorted);
void stencil_cpu(int rows, int cols, double centre, double neighbour, const double* in, double* out);
void reduce_cpu(int n, const double* x, double* sum);
void histogram_cpu(int n, const float* x, float low, float high, int bins, unsigned* counts);

namespace {

constexpr std::size_t largest_tiny_bytes = 1024;
constexpr int sizes_in_a_round = 1000;

/// gemm has two sequential variants, and `with_blas` picks one.
void call_directly(PlainProblem& problem, bool with_blas) {
    const auto [first, second, third] = problem.sizes;
    const double* a = problem.a.data();
    double* result = problem.result.data();
    switch (problem.kernel) {
        case Kernel::gemm:
            return (with_blas ? gemm_openblas : gemm_loops)(first, second, third, a, problem.b.data(),
                                                            result);
        case Kernel::spmv:
            return spmv_cpu(first, second, third, a, problem.row_offsets.data(), problem.col_indices.data(),
                            problem.b.data(), result);
        case Kernel::sort:
            return sort_cpu(first, problem.keys.data(), problem.sorted.data());
        case Kernel::stencil:
            return stencil_cpu(first, second, PlainProblem::centre, PlainProblem::neighbour, a, result);
        case Kernel::reduce:
            return reduce_cpu(first, a, result);
        case Kernel::histogram:
            return histogram_cpu(first, problem.keys.data(), PlainProblem::lowest_key,
                                 PlainProblem::highest_key, second, problem.counts.data());
    }
}

bool is_faster_with_blas(PlainProblem& problem) {
    std::array<double, 2> least = {1, 1};
    for (int turn = 0; turn < 10 && problem.kernel == Kernel::gemm; ++turn) {
        least[turn % 2] = std::min(least[turn % 2], seconds_of([&] {
                                       for (int call = 0; call < 10; ++call) {
                                           call_directly(problem, turn % 2 == 1);
                                       }
                                   }));
    }
    return least[1] < least[0];
}

struct Times {
    double direct = 0;
    double added = 0;
};

/// Nanoseconds a call. Batches are long enough to include the calls that are timed and chosen anew.
Times time_calls(std::vector<PlainProblem> problems, const Options& options) {
    std::vector<char> with_blas(problems.size());
    std::ranges::transform(problems, with_blas.begin(), is_faster_with_blas);
    const std::size_t passes = std::size_t{10} * options.calls / problems.size() + 1;
    const auto nanoseconds = [&](const auto& call) {
        const double seconds = seconds_of([&] {
            for (std::size_t pass = 0; pass < passes; ++pass) {
                for (std::size_t index = 0; index < problems.size(); ++index) {
                    call(index);
                }
            }
        });
        return seconds * 1e9 / static_cast<double>(passes * problems.size());
    };
    std::vector<double> direct;
    std::vector<double> added;
    for (int round = 0; round < 15; ++round) {
        direct.push_back(
            nanoseconds([&](std::size_t index) { call_directly(problems[index], with_blas[index] != 0); }));
        added.push_back(nanoseconds([&](std::size_t index) { problems[index].call(); }) - direct.back());
    }
    return {median(direct), median(added)};
}

}  // namespace

void bench_tiny_calls(const Options& options, Pantry& pantry) {
    restart(options.home, true);
    std::printf("\nA tiny blocking call, with learning on: nanoseconds\n%-10s %10s %8s %15s %8s\n", "",
                "same size", "added", "changing sizes", "added");
    double worst_same = 0;
    double worst_changing = 0;
    for (const Kernel kernel : options.kernels) {
        std::vector<PlainProblem> problems =
            pantry.problems(draw_shapes(kernel, sizes_in_a_round, largest_tiny_bytes, options.seed));
        const Times same = time_calls({problems.front()}, options);
        std::ranges::shuffle(problems, std::mt19937(options.seed));
        const Times changing = time_calls(problems, options);
        std::printf("%-10s %10.0f %8.0f %15.0f %8.0f\n", name_of(kernel).c_str(), same.direct, same.added,
                    changing.direct, changing.added);
        worst_same = std::max(worst_same, same.added);
        worst_changing = std::max(worst_changing, changing.added);
    }
    std::printf("50 at the same size: %s; 200 at changing sizes: %s\n", verdict(worst_same, 50),
                verdict(worst_changing, 200));
}
