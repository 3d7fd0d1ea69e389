#include "jobs.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "../../examples/ode/wave.hpp"

namespace {

constexpr int ode_sizes = 8;
constexpr int spmv_shapes = 12;
constexpr int mixed_shapes = 9;  // of each component
constexpr std::size_t most_mixed_bytes = std::size_t{256} << 20U;

/// Every problem is called equally often, give or take one.
std::vector<std::size_t> shuffled_calls(int calls, std::size_t problems, unsigned seed) {
    // std::shuffle differs between libraries, and the engine does not.
    std::mt19937 random(seed);
    std::vector<std::size_t> order(std::max<std::size_t>(calls, problems));
    for (std::size_t index = 0; index < order.size(); ++index) {
        order[index] = index % problems;
        std::swap(order[index], order[random() % (index + 1)]);
    }
    return order;
}

/// On the `taken` smallest of the `each` problems that every component has in `all`.
Job mixed_job(const Draw& draw, std::span<const PlainProblem> all, int each, int taken) {
    Job job{Workload::mixed, "", taken < each};
    for (std::size_t first = 0; first < all.size(); first += each) {
        std::ranges::copy(all.subspan(first, taken), std::back_inserter(job.pool));
    }
    job.order = shuffled_calls(draw.mixed_calls, job.pool.size(), draw.seed);
    job.name = std::to_string(job.pool.size()) + " problems";
    return job;
}

void add_cases(Job& job, bool has_gpu) {
    for (const bool adaptive : {false, true}) {
        for (const Start start : {Start::host, Start::device}) {
            if ((!adaptive || job.workload == Workload::ode) && (start == Start::host || has_gpu)) {
                job.cases.push_back({start, adaptive});
            }
        }
    }
}

}  // namespace

std::vector<Job> draw_jobs(const Draw& draw, Pantry& pantry, bool has_gpu) {
    const auto count = [&](const std::string& workload, int usual) {
        const bool is_wanted = draw.only.empty() || draw.only == workload;
        return is_wanted ? std::max(1, static_cast<int>(std::lround(usual * draw.scale))) : 0;
    };
    // Each workload has a seed of its own, so that none repeats another's sizes.
    const unsigned seeds = draw.seed * workload_names.size();

    std::vector<Job> jobs;
    for (const Shape& shape : draw_shapes(Kernel::reduce, count("ode", ode_sizes), draw.most_bytes, seeds)) {
        const int n = shape.extents[0];
        jobs.push_back({Workload::ode, std::to_string(n), false, wave::at_time(n, 0), draw.ode_steps});
    }

    std::vector<Shape> shapes =
        draw_shapes(Kernel::spmv, count("spmv", spmv_shapes), draw.most_bytes, seeds + 1);
    const std::size_t iterated = shapes.size();
    const int each = count("mixed", mixed_shapes);
    for (const Kernel kernel : all_kernels) {
        std::ranges::copy(draw_shapes(kernel, each, std::min(draw.most_bytes, most_mixed_bytes), seeds + 2),
                          std::back_inserter(shapes));
    }
    const std::vector<PlainProblem> problems = pantry.problems(shapes);
    for (const PlainProblem& problem : std::span(problems).first(iterated)) {
        jobs.push_back({.workload = Workload::spmv,
                        .name = problem.name,
                        .pool = {problem},
                        .order = std::vector<std::size_t>(draw.spmv_calls)});
    }
    for (int taken = std::max(1, each / 3); taken <= each; ++taken) {
        jobs.push_back(mixed_job(draw, std::span(problems).subspan(iterated), each, taken));
    }

    for (Job& job : jobs) {
        add_cases(job, has_gpu);
    }
    return jobs;
}

std::string name_of(const Job& job, const Case& one) {
    const char* steps = one.adaptive ? " adaptive" : " fixed";
    return workload_names.at(static_cast<std::size_t>(job.workload)) + (" " + job.name) +
           (job.workload == Workload::ode ? steps : "") + (one.start == Start::host ? ", host" : ", device");
}
