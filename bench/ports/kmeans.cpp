// The kmeans example against its hand-written versions.
#include "kmeans.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "contest.hpp"
#include "tutti/runtime.h"

extern "C" int cluster_by_openmp(int team, int count, int dimensions, int clusters, int most_rounds,
                                 const float* points, float* centres, int* labels, double* totals);
/// Null where CUDA cannot be built.
__attribute__((weak)) int cluster_by_cuda(int count, int dimensions, int clusters, int most_rounds,
                                          const float* points, float* centres, int* labels);

namespace {

constexpr int dimensions = 16;
constexpr int clusters = 32;
constexpr int most_rounds = 50;

/// The squared distances of some thousands of points from their centres.
double spread_of(const std::vector<float>& points, const std::vector<float>& centres,
                 const std::vector<int>& labels) {
    double sum = 0;
    for (std::size_t point = 0; point < labels.size(); point += labels.size() / 4096 + 1) {
        for (int axis = 0; axis < dimensions; ++axis) {
            sum +=
                std::pow(points[point * dimensions + axis] - centres[labels[point] * dimensions + axis], 2);
        }
    }
    return sum;
}

bool compare(const std::string& size, int count, const Options& options, bool has_gpu) {
    std::vector<float> points(std::size_t{dimensions} * count);
    std::vector<float> centres(std::size_t{dimensions} * clusters);
    std::vector<int> labels(count);
    std::vector<double> totals(centres.size() + clusters);
    scatter_points(count, dimensions, clusters, 1, points.data());

    Contest contest;
    contest.tutti = [&] {
        return cluster(count, dimensions, clusters, most_rounds, points.data(), centres.data(), labels.data(),
                       totals.data());
    };
    contest.openmp = [&](int threads) {
        return cluster_by_openmp(threads, count, dimensions, clusters, most_rounds, points.data(),
                                 centres.data(), labels.data(), totals.data());
    };
    if (has_gpu) {
        contest.cuda = [&] {
            return cluster_by_cuda(count, dimensions, clusters, most_rounds, points.data(), centres.data(),
                                   labels.data());
        };
    }
    contest.spoil_result = [&] {
        std::copy_n(points.begin(), centres.size(), centres.begin());
        std::ranges::fill(labels, 0);
    };
    contest.result_is_right = [&, first = std::optional<double>()]() mutable {
        const double spread = spread_of(points, centres, labels);
        first = first.value_or(spread);
        return std::abs(spread - *first) <= 1e-3 * spread;
    };
    return hold(size + " " + std::to_string(count), contest, options);
}

}  // namespace

int main(int argc, char** argv) {
    const Options options = parse_options(argc, argv);
    const bool has_gpu =
        cluster_by_cuda != nullptr && std::ranges::count(tutti::variants("assign"), "assign_cuda") > 0;
    if (!begin_table("kmeans", options, has_gpu)) {
        return 0;
    }
    if (options.is_quick) {
        return compare("quick", 300, options, has_gpu) ? 0 : 1;
    }
    bool agrees = true;
    for (const auto& [size, count] : {std::pair{"small", 1'000}, {"middle", 100'000}, {"large", 8'000'000}}) {
        agrees = (!options.wants(size) || compare(size, count, options, has_gpu)) && agrees;
    }
    return agrees ? 0 : 1;
}
