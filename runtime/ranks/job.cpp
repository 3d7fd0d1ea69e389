#include "ranks/job.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "ranks/step.hpp"
#include "support/notice.hpp"
#include "support/settings.hpp"
#include "tutti/error.hpp"
#include "tutti/ranks.hpp"

namespace tutti::runtime {
namespace {

std::atomic<pid_t> joined_process = 0;

/// Of the MPI that the program links: functions that may be called at any time, with any MPI's types.
bool own_mpi_says(const char* question) {
    int answer = 0;
    if (void* function = dlsym(RTLD_DEFAULT, question)) {
        reinterpret_cast<int (*)(int*)>(function)(&answer);
    }
    return answer != 0;
}

/// Null if Tutti was built without MPI.
Wire* load_wire(const void* own_mpi) {
    Dl_info runtime{};
    dladdr(&joined_process, &runtime);
    const auto file = std::filesystem::path(runtime.dli_fname).replace_filename("libtutti-mpi.so");
    if (std::error_code absent; !std::filesystem::exists(file, absent)) {
        notice("this Tutti was built without MPI, so each process works alone, as rank 0 of 1");
        return nullptr;
    }
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        throw Error(fmt::format("MPI cannot be loaded: {}", dlerror()));
    }
    if (own_mpi != nullptr && dlsym(library, "PMPI_Initialized") != own_mpi) {
        throw Error("the program links another MPI than Tutti was built with; build both with the same one");
    }
    return reinterpret_cast<decltype(&tutti_wire)>(dlsym(library, "tutti_wire"))();
}

Membership join() {
    const void* own_mpi = dlsym(RTLD_DEFAULT, "PMPI_Initialized");
    const bool own_mpi_runs = own_mpi_says("PMPI_Initialized") && !own_mpi_says("PMPI_Finalized");
    const int launched = ranks_launched();
    if (!own_mpi_runs && launched == 1) {
        return {};
    }
    if (own_mpi != nullptr && !own_mpi_runs) {
        throw Error(
            "this program links MPI, so it can use ranks only between its MPI_Init_thread and MPI_Finalize");
    }
    Wire* wire = load_wire(own_mpi);
    if (wire == nullptr) {
        return {};
    }
    const Wire::World world = own_mpi_runs ? wire->attach(leave_job) : wire->start();
    if (!own_mpi_runs && world.ranks < launched) {
        exit_at_once(
            fmt::format("{} ranks were launched, but MPI knows of {}; use the launcher of the MPI "
                        "that Tutti was built with",
                        launched, world.ranks));
    }
    std::atexit(leave_job_at_exit);
    joined_process = getpid();
    return {world, wire, !own_mpi_runs};
}

}  // namespace

const Membership& membership() {
    static const Membership only = join();
    return only;
}

const Membership* membership_so_far() {
    return joined_process != 0 && joined_process == getpid() ? &membership() : nullptr;
}

void end_job(const std::string& error) {
    // Of several threads that fail, one speaks.
    static std::atomic<bool> is_ending = false;
    while (is_ending.exchange(true)) {
        pause();
    }
    std::cout.flush();
    std::fflush(nullptr);
    print_error(fmt::format("rank {}: {}", membership().rank, error));
    if (membership_so_far() != nullptr) {
        membership().wire->abort();
    }
    _exit(1);
}

void end_job_unless_alone(const std::string& error) {
    if (membership().ranks > 1) {
        end_job(error);
    }
}

}  // namespace tutti::runtime

int tutti::rank() {
    return runtime::membership().rank;
}

int tutti::ranks() {
    return runtime::membership().ranks;
}
