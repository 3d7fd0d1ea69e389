// What the contenders run, and what is found out about it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "../problems/pantry.hpp"

enum class Workload { ode, spmv, mixed };
inline constexpr std::array workload_names = {"ode", "spmv", "mixed"};

/// Where the only valid copy of the inputs is when the clock starts.
enum class Start { host, device };

/// From the narrowest to the widest.
enum class Target { cpu, openmp, cuda };
inline constexpr std::array target_names = {"cpu", "openmp", "cuda"};

/// StarPU's CPU workers: a sequential one on each core, or a single one that leads an OpenMP team.
enum class SetUp { narrow, wide };
inline constexpr std::array set_up_names = {"narrow", "wide"};

struct Timing {
    double seconds = 0;
    std::string note;
};

struct Case {
    Start start = Start::host;
    bool adaptive = false;

    Timing tutti = {};
    /// Empty for a target that is absent, or has been dropped.
    std::array<std::optional<Timing>, target_names.size()> forced = {};
    std::array<bool, target_names.size()> is_dropped = {};
    std::array<std::optional<Timing>, set_up_names.size()> starpu = {};

    std::vector<double> expected = {};  ///< samples of the first run's results
    bool results_agree = true;
};

/// Cases that share their operands.
struct Job {
    Workload workload = Workload::ode;
    std::string name;
    /// A smaller mixed run, which is not reported. It shows which targets need not enter the real one.
    bool is_heat = false;

    std::vector<double> wave = {};  ///< the start of ode
    int steps = 0;

    std::vector<PlainProblem> pool = {};  ///< of each component, the least work first
    std::vector<std::size_t> order = {};  ///< the calls, as indices into the pool

    std::vector<Case> cases = {};
};

struct Draw {
    std::string only;  ///< a workload's name, or empty for all
    std::size_t most_bytes = std::size_t{1} << 30U;
    unsigned seed = 1;
    double scale = 1;  ///< of the number of sizes
    int ode_steps = 20;
    int spmv_calls = 100;
    int mixed_calls = 3000;
};

/// Each workload's jobs stand together, the smallest first. Their operands stay the pantry's.
std::vector<Job> draw_jobs(const Draw& draw, Pantry& pantry, bool has_gpu);

std::string name_of(const Job& job, const Case& one);
