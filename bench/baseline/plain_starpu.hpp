// StarPU as its own users set it up, for the baselines.
#pragma once

// A function of StarPU 1.4 has the name of a struct.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#include <starpu.h>
#pragma GCC diagnostic pop

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>

#include "tutti/runtime.h"

inline void check_starpu(int status) {
    if (status != 0) {
        throw std::runtime_error(std::string("StarPU: ") + std::strerror(std::abs(status)));
    }
}

enum class Workers { every_core, all_but_one_core, one_gpu };

/// While it lives, StarPU runs under dmda, and Tutti is stopped.
class PlainStarpu {
public:
    /// As in starpu_conf, where -1 leaves the number to StarPU.
    struct Counts {
        int cpus;
        int reserved_cores;
        int gpus;
    };

    /// A GPU has no CPU workers with it, since idle ones would spin beside the submitting thread.
    explicit PlainStarpu(Workers workers)
        : PlainStarpu(workers == Workers::one_gpu ? Counts{0, -1, 1}
                                                  : Counts{-1, workers == Workers::every_core ? -1 : 1, 0}) {}

    explicit PlainStarpu(Counts counts) {
        tutti::shutdown();
        // StarPU would measure the bus anew at each change of devices, unless it takes them for two machines.
        setenv("STARPU_HOSTNAME", counts.gpus != 0 ? "baseline-gpu" : "baseline-host", 1);
        setenv("STARPU_SILENT", "1", 1);
        // Everything fits the device, so nothing need be copied home ahead of an eviction.
        setenv("STARPU_MINIMUM_CLEAN_BUFFERS", "0", 1);
        setenv("STARPU_TARGET_CLEAN_BUFFERS", "0", 1);
        starpu_conf conf;
        check_starpu(starpu_conf_init(&conf));
        conf.sched_policy_name = "dmda";
        conf.nopencl = 0;
        conf.ncpus = counts.cpus;
        conf.reserve_ncpus = counts.reserved_cores;
        conf.ncuda = counts.gpus;
        check_starpu(starpu_init(&conf));
    }
    ~PlainStarpu() { starpu_shutdown(); }
    PlainStarpu(const PlainStarpu&) = delete;
    PlainStarpu& operator=(const PlainStarpu&) = delete;
};

/// A vector that is registered once. With values it lives in pinned memory; without, StarPU allocates it.
template <class T>
class RegisteredOf {
public:
    explicit RegisteredOf(std::size_t size, const T* values = nullptr) : bytes_(size * sizeof(T)) {
        if (values != nullptr) {
            check_starpu(starpu_malloc(&home_, bytes_));
            std::memcpy(home_, values, bytes_);
        }
        starpu_vector_data_register(&handle_, values != nullptr ? STARPU_MAIN_RAM : -1,
                                    reinterpret_cast<std::uintptr_t>(home_), size, sizeof(T));
    }
    ~RegisteredOf() {
        starpu_data_unregister_no_coherency(handle_);
        if (home_ != nullptr) {
#if STARPU_MAJOR_VERSION == 1 && STARPU_MINOR_VERSION < 4
            starpu_free(home_);
#else
            starpu_free_noflag(home_, bytes_);
#endif
        }
    }
    RegisteredOf(const RegisteredOf&) = delete;
    RegisteredOf& operator=(const RegisteredOf&) = delete;

    starpu_data_handle_t handle() const { return handle_; }

    /// Only for one that was given values.
    template <class Reader>
    auto read(const Reader& reader) const {
        check_starpu(starpu_data_acquire(handle_, STARPU_R));
        const auto result = reader(static_cast<const T*>(home_));
        starpu_data_release(handle_);
        return result;
    }

    /// Only for one that was given values. Afterwards the host has the only valid copy.
    template <class Writer>
    void write(const Writer& writer) {
        check_starpu(starpu_data_acquire(handle_, STARPU_RW));
        writer(static_cast<T*>(home_));
        starpu_data_release(handle_);
    }

private:
    std::size_t bytes_;
    void* home_ = nullptr;
    starpu_data_handle_t handle_ = nullptr;
};

using Registered = RegisteredOf<double>;

inline double* elements_of(void* buffer) {
    return reinterpret_cast<double*>(STARPU_VECTOR_GET_PTR(buffer));
}

/// A codelet with a history model, whose last operand is the one written. It must outlive StarPU.
struct Codelet {
    Codelet(const char* name, bool on_cuda, starpu_cpu_func_t function, int operands,
            starpu_data_access_mode last) {
        model.type = STARPU_HISTORY_BASED;
        model.symbol = name;
        starpu_codelet_init(&codelet);
        codelet.model = &model;
        if (on_cuda) {
            codelet.cuda_funcs[0] = function;
            codelet.cuda_flags[0] = STARPU_CUDA_ASYNC;
        } else {
            codelet.cpu_funcs[0] = function;
        }
        codelet.nbuffers = operands;
        for (int i = 0; i < operands; ++i) {
            codelet.modes[i] = i == operands - 1 ? last : STARPU_R;
        }
    }
    Codelet(const Codelet&) = delete;
    Codelet& operator=(const Codelet&) = delete;

    starpu_perfmodel model{};
    starpu_codelet codelet{};
};
