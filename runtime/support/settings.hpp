// Every environment variable that the runtime obeys is read here, once for each start.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tutti::runtime {

/// This process among the ranks that an MPI launcher or a batch system has started on its node.
struct Rank {
    int index = 0;
    int count = 1;
    std::string variable;  ///< that gives the index
};

struct Settings {
    std::filesystem::path home;  ///< empty if the user has no home folder
    std::vector<std::string> only_variants;
    std::string strategy = "auto";  ///< one that make_strategy() knows
    std::filesystem::path trace;    ///< empty for none
    bool explain = false;
    bool learn = true;
    bool reproducible = false;  ///< which rules out learning
    bool examination = false;   ///< a supervisor is training or verifying this process
    std::optional<int> host_cores;
    std::optional<int> largest_team;
    std::optional<int> cuda_devices;
    std::optional<int> opencl_devices;
    bool opencl_on_cpus = false;
    std::optional<Rank> rank;         ///< nothing if it is alone on its node
    std::optional<int> world_rank;    ///< nothing unless a launcher has started several
    bool has_own_gpu_list = false;    ///< ranks may each have been shown other GPUs
    bool names_cuda_devices = false;  ///< the user has told StarPU which to use
    bool names_opencl_devices = false;
    bool limits_cuda_memory = false;
    bool starpu_has_own_models = false;  ///< the user gave StarPU a folder for its calibration

    /// Throws a tutti::Error for a value that makes no sense.
    static Settings from_environment();

    /// For training. Throws a tutti::Error.
    void require_learning() const;

    /// How a supervisor tells the processes that it starts where its logbook is.
    static constexpr const char* logbook_variable = "TUTTI_LOGBOOK";
    static std::string logbook();
};

/// Zero if a launcher is at work that does not say.
int ranks_launched();

}  // namespace tutti::runtime
