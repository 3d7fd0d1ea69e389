#include "tuned_codelet.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "../common/timing.hpp"

namespace {

/// A history model ignores its first sample, and then wants ten.
constexpr int samples_to_calibrate = 11;

unsigned bit_of(starpu_worker_archtype type, unsigned index) {
    return 1U << (type == STARPU_CPU_WORKER ? index : STARPU_MAXIMPLEMENTATIONS + index);
}

std::uint32_t footprint_of(std::initializer_list<int> sizes) {
    std::uint32_t footprint = 0;
    for (const int size : sizes) {
        footprint = footprint * 0x9e3779b1U + static_cast<std::uint32_t>(size);
    }
    return footprint;
}

const TaskValues& values_of(const starpu_task* task) {
    return *static_cast<const TaskValues*>(task->cl_arg);
}

int can_execute(unsigned worker, starpu_task* task, unsigned index) {
    return (values_of(task).offered & bit_of(starpu_worker_get_type(static_cast<int>(worker)), index)) != 0;
}

starpu_task* make_task(starpu_codelet& codelet, std::span<const starpu_data_handle_t> operands,
                       void* argument) {
    starpu_task* task = starpu_task_create();
    task->cl = &codelet;
    std::ranges::copy(operands, task->handles);
    task->cl_arg = argument;
    return task;
}

struct Trial {
    starpu_cpu_func_t entry;
    TaskValues values;
    double seconds = 0;
};

void run_trial(void** buffers, void* argument) {
    Trial& trial = *static_cast<Trial*>(argument);
    const bool on_gpu = starpu_worker_get_type(starpu_worker_get_id()) == STARPU_CUDA_WORKER;
    const auto time_once = [&] {
        return seconds_of([&] {
            trial.entry(buffers, &trial.values);
#ifdef STARPU_USE_CUDA
            if (on_gpu && cudaStreamSynchronize(starpu_cuda_get_local_stream()) != cudaSuccess) {
                throw std::runtime_error("a CUDA variant failed under StarPU");
            }
#endif
        });
    };
    // The first run loads libraries and makes plans, which only a long run on the host dwarfs.
    trial.seconds = time_once();
    if (on_gpu || trial.seconds < 0.1) {
        std::vector<double> runs;
        for (double spent = 0; runs.size() < 9 && spent < 0.03; spent += runs.back()) {
            runs.push_back(time_once());
        }
        trial.seconds = median(runs);
    }
}

double upload_seconds(int worker, std::span<const starpu_data_handle_t> operands) {
    std::size_t bytes = 0;
    for (starpu_data_handle_t operand : operands) {
        bytes += starpu_data_get_size(operand);
    }
    return starpu_transfer_predict(STARPU_MAIN_RAM, starpu_worker_get_memory_node(worker), bytes) * 1e-6;
}

}  // namespace

std::vector<int> workers_of(starpu_worker_archtype type) {
    std::vector<int> workers;
    for (int worker = 0; worker < static_cast<int>(starpu_worker_get_count()); ++worker) {
        if (starpu_worker_get_type(worker) == type) {
            workers.push_back(worker);
        }
    }
    return workers;
}

TunedCodelet::TunedCodelet(std::string symbol, int operands, starpu_data_access_mode last,
                           const Entries& on_cpu, const Entries& on_gpu, int outputs)
    : symbol_(std::move(symbol)) {
    for (starpu_codelet* codelet : {&codelet_, &trial_}) {
        starpu_codelet_init(codelet);
        codelet->nbuffers = operands;
        std::fill_n(codelet->modes, operands, STARPU_R);
        std::fill_n(codelet->modes + operands - outputs, outputs, last);
    }
    trial_.cpu_funcs[0] = trial_.cuda_funcs[0] = run_trial;

    model_.type = STARPU_HISTORY_BASED;
    model_.symbol = symbol_.c_str();
    model_.footprint = [](starpu_task* task) { return values_of(task).footprint; };
    codelet_.model = &model_;
    codelet_.can_execute = can_execute;
    for (unsigned index = 0; index < on_cpu.size(); ++index) {
        codelet_.cpu_funcs[index] = on_cpu[index];
        implementations_.push_back({STARPU_CPU_WORKER, index, on_cpu[index]});
    }
    for (unsigned index = 0; index < on_gpu.size(); ++index) {
        codelet_.cuda_funcs[index] = on_gpu[index];
        codelet_.cuda_flags[index] = STARPU_CUDA_ASYNC;
        implementations_.push_back({STARPU_CUDA_WORKER, index, on_gpu[index]});
    }
}

void TunedCodelet::submit(double work, std::initializer_list<int> sizes, const std::array<double, 4>& values,
                          std::span<const starpu_data_handle_t> operands) {
    TaskValues carried{values, footprint_of(sizes)};
    unsigned& offered = offered_by_footprint_[carried.footprint];
    if (offered == 0) {
        offered = calibrate(work, carried, operands);
    }
    carried.offered = offered;

    void* memory = std::malloc(sizeof carried);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    starpu_task* task = make_task(codelet_, operands, new (memory) TaskValues(carried));
    task->cl_arg_size = sizeof carried;
    task->cl_arg_free = 1;
    check_starpu(starpu_task_submit(task));
}

void TunedCodelet::assume(std::initializer_list<int> sizes, std::span<const starpu_data_handle_t> operands,
                          double cpu_seconds, double gpu_seconds) {
    TaskValues values{{}, footprint_of(sizes)};
    for (Implementation& implementation : implementations_) {
        if (!workers_of(implementation.type).empty()) {
            implementation.seconds = implementation.type == STARPU_CPU_WORKER ? cpu_seconds : gpu_seconds;
            values.offered |= bit_of(implementation.type, implementation.index);
            record(implementation, values, operands);
        }
    }
    offered_by_footprint_[values.footprint] = values.offered;
}

double TunedCodelet::tasks_on(starpu_worker_archtype type) const {
    double tasks = 0;
    for (const int worker : workers_of(type)) {
        tasks += static_cast<double>(codelet_.per_worker_stats[worker]);
    }
    return tasks;
}

bool TunedCodelet::Implementation::is_hopeless_at(double new_work) const {
    return was_far_behind && new_work > work && seconds * new_work / work > 0.05;
}

unsigned TunedCodelet::calibrate(double work, TaskValues values,
                                 std::span<const starpu_data_handle_t> operands) {
    check_starpu(starpu_task_wait_for_all());
    std::vector<Implementation*> tried;
    double best = std::numeric_limits<double>::infinity();
    for (Implementation& implementation : implementations_) {
        const std::vector<int> workers = workers_of(implementation.type);
        if (workers.empty() || implementation.is_hopeless_at(work)) {
            continue;
        }
        Trial trial{implementation.entry, values};
        starpu_task* task = make_task(trial_, operands, &trial);
        task->execute_on_a_specific_worker = 1;
        task->workerid = workers.front();
        task->synchronous = 1;
        check_starpu(starpu_task_submit(task));

        implementation.work = work;
        implementation.seconds = trial.seconds;
        values.offered |= bit_of(implementation.type, implementation.index);
        record(implementation, values, operands);
        tried.push_back(&implementation);
        const bool on_gpu = implementation.type == STARPU_CUDA_WORKER;
        best = std::min(best, trial.seconds + (on_gpu ? upload_seconds(workers.front(), operands) : 0));
    }
    for (Implementation* one : tried) {
        // Below a millisecond, the lag may be a fixed cost that larger sizes hide.
        one->was_far_behind = one->type == STARPU_CPU_WORKER && one->seconds > std::max(1e-3, 10 * best);
    }
    return values.offered;
}

void TunedCodelet::record(const Implementation& implementation, TaskValues values,
                          std::span<const starpu_data_handle_t> operands) {
    starpu_task* task = make_task(codelet_, operands, &values);
    bool is_calibrated = true;
    for (const int worker : workers_of(implementation.type)) {
        starpu_perfmodel_arch* arch = starpu_worker_get_perf_archtype(worker, STARPU_NMAX_SCHED_CTXS);
        for (int sample = 0; sample < samples_to_calibrate; ++sample) {
            starpu_perfmodel_update_history(&model_, task, arch, 0, implementation.index,
                                            std::max(implementation.seconds * 1e6, 0.01));
        }
        is_calibrated = is_calibrated && starpu_task_expected_length(task, arch, implementation.index) > 0;
    }
    task->destroy = 0;
    starpu_task_destroy(task);
    if (!is_calibrated) {
        throw std::runtime_error("StarPU does not take the model " + symbol_ + " for calibrated");
    }
    // As in a production run. Otherwise noise could flush an entry, and dmda would calibrate it on the clock.
    model_.benchmarking = 0;
}
