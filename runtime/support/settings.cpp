#include "support/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <sstream>

#include "support/strategy_names.hpp"
#include "support/text.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::optional<int> count(const char* name) {
    constexpr int most = 4096;
    const std::string text = variable(name);
    if (text.empty()) {
        return std::nullopt;
    }
    int value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, fault] = std::from_chars(text.data(), end, value);
    if (fault != std::errc() || stop != end || value < 0 || value > most) {
        throw Error(fmt::format("{} is '{}'; set it to a whole number from 0 to {}", name, text, most));
    }
    return value;
}

std::optional<bool> as_switch(const char* name) {
    const std::string text = lower_case(variable(name));
    if (text == "on" || text == "1" || text == "true" || text == "yes") {
        return true;
    }
    if (text == "off" || text == "0" || text == "false" || text == "no") {
        return false;
    }
    return std::nullopt;
}

bool is_on(const char* name, bool otherwise) {
    const std::optional<bool> state = as_switch(name);
    if (!state && !variable(name).empty()) {
        throw Error(fmt::format("{} is '{}'; set it to 'on' or 'off'", name, variable(name)));
    }
    return state.value_or(otherwise);
}

/// Empty for none.
std::filesystem::path output_file(const char* name) {
    const std::optional<bool> state = as_switch(name);
    if (state.value_or(false)) {
        throw Error(fmt::format("{} is '{}'; set it to the name of a file, such as trace.json", name,
                                variable(name)));
    }
    return state ? "" : variable(name);
}

std::vector<std::string> names(const char* name) {
    std::string text = variable(name);
    std::ranges::replace(text, ',', ' ');
    std::istringstream words(text);
    std::vector<std::string> found;
    for (std::string word; words >> word;) {
        found.push_back(word);
    }
    return found;
}

std::string strategy_name(const char* name) {
    const std::string text = variable(name);
    std::string wanted = text.empty() ? std::string(strategy_names.front()) : lower_case(text);
    if (std::ranges::find(strategy_names, wanted) == strategy_names.end()) {
        throw Error(
            fmt::format("{} is '{}'; set it to one of {}", name, text, fmt::join(strategy_names, ", ")));
    }
    return wanted;
}

std::filesystem::path home_folder() {
    if (const std::string home = variable("TUTTI_HOME"); !home.empty()) {
        // The program may change its working folder before the models are stored.
        std::error_code ignored;
        return std::filesystem::absolute(home, ignored);
    }
    if (const std::filesystem::path data = variable("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "tutti";
    }
    const std::filesystem::path user = variable("HOME");
    return user.empty() ? user : user / ".local/share/tutti";
}

/// Slurm lists the nodes' counts as in "4(x2),3".
std::optional<int> tasks_on_node(const std::string& list, int node) {
    std::istringstream items(list);
    for (std::string item; std::getline(items, item, ',');) {
        const std::size_t times = item.find('x');
        node -= times == std::string::npos ? 1 : std::atoi(item.c_str() + times + 1);
        if (node < 0) {
            return std::atoi(item.c_str());
        }
    }
    return std::nullopt;
}

std::optional<Rank> rank_on_node() {
    // Open MPI, MVAPICH, the Hydra of MPICH and Intel MPI, and Cray's PALS. Each may run under Slurm.
    for (const auto& [index_name, count_name] :
         {std::pair("OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"),
          {"MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE"},
          {"MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
          {"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},
          {"SLURM_LOCALID", ""}}) {
        const std::optional<int> index = count(index_name);
        if (!index) {
            continue;
        }
        // A batch script has an index too, but only srun's tasks are in a step.
        const std::optional<int> ranks = *count_name != 0
                                             ? count(count_name)
                                             : tasks_on_node(variable("SLURM_STEP_TASKS_PER_NODE"),
                                                             std::atoi(variable("SLURM_NODEID").c_str()));
        if (ranks) {
            return *ranks > 1 && *index < *ranks ? std::optional(Rank{*index, *ranks, index_name})
                                                 : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<int> rank_in_world() {
    for (const char* name :
         {"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID"}) {
        if (const std::string rank = variable(name); !rank.empty() && ranks_launched() != 1) {
            return std::atoi(rank.c_str());
        }
    }
    return std::nullopt;
}

}  // namespace

int ranks_launched() {
    for (const char* name :
         {"OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        if (const std::string ranks = variable(name); !ranks.empty()) {
            return std::atoi(ranks.c_str());
        }
    }
    return variable("PMIX_RANK").empty() ? 1 : 0;
}

void Settings::require_learning() const {
    if (reproducible) {
        throw Error("TUTTI_REPRODUCIBLE is on, so training would change nothing; unset it");
    }
    if (!learn) {
        throw Error("TUTTI_LEARN is off, so training would change nothing; unset it");
    }
}

std::string Settings::logbook() {
    return variable(logbook_variable);
}

Settings Settings::from_environment() {
    Settings settings;
    settings.home = home_folder();
    settings.only_variants = names("TUTTI_VARIANT");
    settings.strategy = strategy_name("TUTTI_SCHED");
    settings.trace = output_file("TUTTI_TRACE");
    settings.explain = is_on("TUTTI_EXPLAIN", false);
    settings.reproducible = is_on("TUTTI_REPRODUCIBLE", false);
    settings.learn = is_on("TUTTI_LEARN", true) && !settings.reproducible;
    settings.examination = !logbook().empty();
    settings.host_cores = count("STARPU_NCPU");
    if (!settings.host_cores) {
        settings.host_cores = count("STARPU_NCPUS");
    }
    // OpenMP has already complained of a value that is no number.
    if (const int threads = std::atoi(variable("OMP_NUM_THREADS").c_str()); threads > 0) {
        settings.largest_team = threads;
    }
    settings.cuda_devices = count("STARPU_NCUDA");
    settings.opencl_devices = count("STARPU_NOPENCL");
    settings.opencl_on_cpus = count("STARPU_OPENCL_ON_CPUS").value_or(0) > 0;
    settings.rank = rank_on_node();
    settings.world_rank = rank_in_world();
    settings.has_own_gpu_list = !variable("CUDA_VISIBLE_DEVICES").empty();
    settings.names_cuda_devices = std::getenv("STARPU_WORKERS_CUDAID") != nullptr;
    settings.names_opencl_devices = std::getenv("STARPU_WORKERS_OPENCLID") != nullptr;
    settings.limits_cuda_memory = std::getenv("STARPU_LIMIT_CUDA_MEM") != nullptr;
    settings.starpu_has_own_models = !variable("STARPU_PERF_MODEL_DIR").empty();
    return settings;
}

}  // namespace tutti::runtime
