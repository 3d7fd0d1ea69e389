#include "machine/machine.hpp"

#include <fmt/core.h>
#include <omp.h>
#include <starpu.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <optional>

#include "data/replica.hpp"
#include "machine/bus_cache.hpp"
#include "machine/cuda_guards.hpp"
#include "machine/processors.hpp"
#include "machine/start_thread.hpp"
#include "schedule/team.hpp"
#include "support/machine_key.hpp"
#include "support/starpu_status.hpp"
#include "support/temporary_environment.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// Has StarPU use `wanted` devices of `present`, or one by default, which differ between the ranks of a node.
/// Returns how many that is.
int pick_devices(TemporaryEnvironment& environment, const char* list, const Rank& rank, int wanted,
                 int present) {
    if (present == 0) {
        return wanted;
    }
    const int count = std::min(wanted < 0 ? 1 : wanted, present);
    std::string devices;
    for (int index = rank.index * count; index < (rank.index + 1) * count; ++index) {
        devices += fmt::format("{}{}", devices.empty() ? "" : " ", index % present);
    }
    environment.set(list, devices.c_str());
    return count;
}

void share_devices([[maybe_unused]] TemporaryEnvironment& environment,
                   [[maybe_unused]] const Settings& settings, [[maybe_unused]] const Rank& rank,
                   [[maybe_unused]] starpu_conf& conf) {
#ifdef TUTTI_HAS_CUDA
    if (const int present = conf.ncuda != 0 ? count_cuda_devices() : 0; present > 0) {
        if (!settings.names_cuda_devices) {
            conf.ncuda = pick_devices(environment, "STARPU_WORKERS_CUDAID", rank, conf.ncuda, present);
        }
        const int sharers = (rank.count * conf.ncuda + present - 1) / present;
        // Each would otherwise fill the GPU, and none can evict another's data.
        if (sharers > 1 && !settings.has_own_gpu_list && !settings.limits_cuda_memory) {
            const std::size_t mebibytes = cuda_memory_bytes(rank.index * conf.ncuda % present) >> 20U;
            environment.set("STARPU_LIMIT_CUDA_MEM",
                            std::to_string(mebibytes * 4 / 5 / static_cast<std::size_t>(sharers)).c_str());
        }
    }
#endif
#ifdef TUTTI_HAS_OPENCL
    if (conf.nopencl != 0 && !settings.names_opencl_devices) {
        conf.nopencl = pick_devices(environment, "STARPU_WORKERS_OPENCLID", rank, conf.nopencl,
                                    count_opencl_devices(settings.opencl_on_cpus));
    }
#endif
}

void start_starpu(const Settings& settings, DeviceWishes wishes, int host_cores) {
    if (starpu_is_initialized() != 0) {
        throw Error(
            "the program has started StarPU itself; use tutti::start() or PEPPHER_INITIALIZE() instead");
    }
#ifdef TUTTI_HAS_CUDA
    guard_against_starpu_cuda();
#endif
    // Some of StarPU's settings can be made only through the environment.
    TemporaryEnvironment environment;
    for (const char* ours : {"STARPU_SCHED", "STARPU_NCPU", "STARPU_NCPUS", "STARPU_NCUDA", "STARPU_NOPENCL",
                             "STARPU_NWORKER_PER_CUDA", "STARPU_CUDA_THREAD_PER_DEV", "STARPU_USE_NUMA"}) {
        environment.set(ours, nullptr);
    }
    // A bound worker would hand its one core on to a whole OpenMP team.
    environment.set("STARPU_WORKERS_NOBIND", "1");
    environment.set("STARPU_SILENT", "1");
    // From twenty buffers up, StarPU would keep copying some home just in case they are to be evicted.
    environment.set("STARPU_MINIMUM_CLEAN_BUFFERS", "0");
    environment.set("STARPU_TARGET_CLEAN_BUFFERS", "0");

    starpu_conf conf;
    insist(starpu_conf_init(&conf), "give its defaults");
    conf.sched_policy = Policy::callbacks();
    conf.catch_signals = 0;
    // Cancelled tasks need a CPU worker even where no host variant may run.
    conf.ncpus = std::clamp(host_cores, 1, STARPU_MAXCPUS);
    conf.ncuda = settings.cuda_devices.value_or(wishes.cuda ? -1 : 0);
    conf.nopencl = settings.opencl_devices.value_or(wishes.opencl ? -1 : 0);
    // PoCL, once loaded, would have the program's own divisions by zero give a number and go on.
    struct sigaction on_arithmetic_fault = {};
    sigaction(SIGFPE, nullptr, &on_arithmetic_fault);
    if (settings.rank) {
        share_devices(environment, settings, *settings.rank, conf);
    }
    // StarPU cuts small buffers from slabs of 32 MiB and keeps several, which a low limit has no room for.
    if (const int mebibytes = starpu_get_env_number("STARPU_LIMIT_CUDA_MEM");
        mebibytes > 0 && mebibytes < 512) {
        environment.set("STARPU_SUBALLOCATOR", "0");
    }

    std::optional<BusCache> bus;
    if (!settings.starpu_has_own_models) {
        // Each combination has its own file, since StarPU measures anew whenever its devices change.
        const std::string name =
            fmt::format("starpu-{}.{}.{}-{}-{}-{}.json", STARPU_MAJOR_VERSION, STARPU_MINOR_VERSION,
                        STARPU_RELEASE_VERSION, conf.ncuda, conf.nopencl, settings.opencl_on_cpus);
        bus.emplace(settings.home.empty() ? "" : settings.home / "cache" / machine_key() / name);
        environment.set("STARPU_PERF_MODEL_DIR", bus->private_folder().c_str());
        environment.set("STARPU_HOSTNAME", "node");
    }
    const int status = starpu_init(&conf);
    sigaction(SIGFPE, &on_arithmetic_fault, nullptr);
    if (status != 0) {
        throw Error(fmt::format("StarPU does not start: {}", std::strerror(-status)));
    }
    if (bus && settings.learn) {
        bus->keep();
    }
}

}  // namespace

Machine::Machine() {
    spaces.push_back(make_host_space());
}

Machine::Machine(const Settings& settings, DeviceWishes wishes, PolicyClient& client)
    : policy(std::make_unique<Policy>(client)) {
    const Processors processors(settings.rank);
    set_team_processors(processors.allowed(), processors.count());
    cores.machine = processors.count();
    cores.host = settings.host_cores.value_or(cores.machine);
    cores.devices_on_top = settings.host_cores.has_value();
    cores.largest_team = std::clamp(settings.largest_team.value_or(cores.host), 1, omp_get_thread_limit());
    cores.teams_are_bound = openmp_binds_threads();
    run_start(processors.allowed(), settings.cuda_devices.value_or(wishes.cuda ? 1 : 0) != 0, [&] {
        start_starpu(settings, wishes, cores.host);
        try {
            find_devices();
        } catch (const std::runtime_error& fault) {
            stop();
            throw Error(fmt::format("a device does not start: {}", fault.what()));
        }
    });
    cores.devices = static_cast<int>(spaces.size()) - 1;
    if (settings.reproducible) {
        const int devices = cores.devices_on_top ? 0 : cores.devices;
        cores.steady_team = std::max(cores.host - devices, 1);
    }
    open_replicas(spaces, abandon_device);
    policy->open(spaces);
    is_in_service = true;
}

void Machine::stop() {
    for (const std::unique_ptr<Space>& space : spaces) {
        space->scratch().empty();
    }
    if (!has_workers()) {
        return;
    }
    is_in_service = false;
    policy->close();
    // A task outlasts its call by a moment, during which its worker may still look at a device.
    insist(starpu_task_wait_for_all(), "wait for its tasks");
    close_replicas();
    spaces.clear();
    starpu_shutdown();
    policy.reset();
}

void Machine::find_devices() {
    spaces.push_back(make_host_space());
    for (int worker = 0; worker < static_cast<int>(starpu_worker_get_count()); ++worker) {
#ifdef TUTTI_HAS_CUDA
        if (starpu_worker_get_type(worker) == STARPU_CUDA_WORKER) {
            spaces.push_back(make_cuda_space(worker));
        }
#endif
#ifdef TUTTI_HAS_OPENCL
        if (starpu_worker_get_type(worker) == STARPU_OPENCL_WORKER) {
            spaces.push_back(make_opencl_space(worker));
        }
#endif
    }
}

void abandon_device(const std::string& reason) {
    {
        const Lock lock(monitor().mutex);
        break_runtime(reason);
    }
    while (true) {
        pause();
    }
}

}  // namespace tutti::runtime
