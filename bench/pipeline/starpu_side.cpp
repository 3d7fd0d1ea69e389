#include "starpu_side.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <utility>

#include "../baseline/crew.hpp"
#include "../baseline/kept.hpp"
#include "../baseline/tuned_codelet.hpp"

namespace {

using Codelets = std::map<std::string, TunedCodelet>;
using Handles = std::vector<starpu_data_handle_t>;

constexpr std::size_t page_bytes = 4096;

std::size_t whole_pages(std::size_t bytes) {
    return (bytes + page_bytes - 1) / page_bytes * page_bytes;
}

std::shared_ptr<char> allocate_slots(const Workload& workload) {
    std::size_t bytes = (workload.images.size() - 1) * whole_pages(workload.graph.data[Graph::input].bytes);
    for (const Datum& datum : workload.graph.data) {
        bytes += whole_pages(datum.bytes);
    }
    bytes *= workload.window;
    void* memory = nullptr;
#ifdef STARPU_USE_CUDA
    if (starpu_cuda_worker_get_count() > 0) {
        if (cudaHostAlloc(&memory, bytes, cudaHostAllocPortable) != cudaSuccess) {
            throw std::runtime_error("cannot pin " + std::to_string(bytes) + " bytes");
        }
        return {static_cast<char*>(memory), cudaFreeHost};
    }
#endif
    if (posix_memalign(&memory, page_bytes, bytes) != 0) {
        throw std::bad_alloc();
    }
    return {static_cast<char*>(memory), std::free};
}

/// Since it was last asked.
double bytes_copied(unsigned from_node, unsigned to_node) {
    starpu_profiling_bus_info info{};
    if (const int bus = starpu_bus_get_id(static_cast<int>(from_node), static_cast<int>(to_node)); bus >= 0) {
        starpu_bus_get_profiling_info(bus, &info);
    }
    return static_cast<double>(info.transferred_bytes);
}

class StarpuSlots : public CountingSlots {
public:
    StarpuSlots(const Workload& workload, const Times& times, Codelets& codelets, char* memory)
        : graph_(workload.graph), codelets_(codelets), slots_(workload.window) {
        const auto add = [&](std::size_t bytes, const auto& values) {
            std::ranges::copy(values, memory);
            starpu_vector_data_register(&all_.emplace_back(), STARPU_MAIN_RAM,
                                        reinterpret_cast<std::uintptr_t>(memory), bytes, 1);
            memory += whole_pages(bytes);
            return all_.back();
        };
        for (Slot& slot : slots_) {
            for (const pathology::Image& image : workload.images) {
                slot.images.push_back(add(image.rgb.size(), image.rgb));
            }
            slot.data = {slot.images[0]};
            for (const Datum& datum : std::span(graph_.data).subspan(1)) {
                slot.nuclei = memory;
                slot.data.push_back(add(datum.bytes, datum.constant));
            }
        }
        for (int at = 0; at < std::ssize(graph_.calls); ++at) {
            const Call& call = graph_.calls[at];
            codelets_.at(call.name).assume({at}, operands(call, slots_[0]), times.on_busy_core[at],
                                           times.gpus > 0 ? times.gpu.awaited[at] : 0);
        }
    }

    ~StarpuSlots() override {
        starpu_task_wait_for_all();
        std::ranges::for_each(all_, starpu_data_unregister_no_coherency);
    }

    void start(int index, int image) override {
        Slot& slot = slots_[index];
        starpu_data_handle_t rgb = slot.data[Graph::input] = slot.images[image];
        check_starpu(starpu_data_acquire(rgb, STARPU_RW));
        starpu_data_release(rgb);
        for (int at = 0; at < std::ssize(graph_.calls); ++at) {
            const Call& call = graph_.calls[at];
            codelets_.at(call.name).submit(1, {at}, call.values, operands(call, slot));
        }
        // So the nuclei set out for the host as soon as they are made.
        const auto release = [](void* handle) {
            starpu_data_release(static_cast<starpu_data_handle_t>(handle));
        };
        check_starpu(starpu_data_acquire_cb(slot.data.back(), STARPU_R, release, slot.data.back()));
    }

    Nuclei finish(int index) override {
        const Slot& slot = slots_[index];
        check_starpu(starpu_data_acquire(slot.data.back(), STARPU_R));
        Nuclei nuclei = nuclei_in(slot.nuclei, graph_);
        starpu_data_release(slot.data.back());
        return nuclei;
    }

    void move_counts_to(Usage& usage) override {
        check_starpu(starpu_task_wait_for_all());
        for (const auto& [name, codelet] : codelets_) {
            for (const starpu_worker_archtype type : {STARPU_CPU_WORKER, STARPU_CUDA_WORKER}) {
                const double tasks = codelet.tasks_on(type);
                usage.add_calls(tasks - std::exchange(counted_[{name, type}], tasks),
                                graph_.operand_bytes(name), type == STARPU_CUDA_WORKER);
            }
        }
        for (const int worker : workers_of(STARPU_CUDA_WORKER)) {
            usage.bytes_uploaded += bytes_copied(STARPU_MAIN_RAM, starpu_worker_get_memory_node(worker));
            usage.bytes_downloaded += bytes_copied(starpu_worker_get_memory_node(worker), STARPU_MAIN_RAM);
        }
    }

private:
    struct Slot {
        Handles images;
        Handles data;  ///< as in the graph, with the latest image
        const char* nuclei = nullptr;
    };

    static Handles operands(const Call& call, const Slot& slot) {
        Handles handles(call.operands.size());
        std::ranges::transform(call.operands, handles.begin(), [&](std::size_t at) { return slot.data[at]; });
        return handles;
    }

    const Graph& graph_;
    Codelets& codelets_;
    std::vector<Slot> slots_;
    Handles all_;
    std::map<std::pair<std::string, starpu_worker_archtype>, double> counted_;
};

}  // namespace

void Baseline::with_starpu(const std::function<void()>& action) {
    tutti::shutdown();
    if (!is_measured_) {
        times_.cores = std::max(1, omp_get_num_procs() - (has_gpu_ ? 1 : 0));
        times_.on_lone_core = time_on_cores(workload_, 1);
        times_.on_busy_core = time_on_cores(workload_, times_.cores);
    }
    const Crew crew(false, true, models_.path);
    const KeptStates kept;
    if (!is_measured_) {
        std::printf("StarPU has %s\n", crew.description().c_str());
        times_.gpus = static_cast<int>(starpu_cuda_worker_get_count());
        if (times_.gpus > 0) {
            times_.gpu = time_on_gpu(workload_);
        }
        is_measured_ = true;
    }
    action();
}

const Times& Baseline::times() {
    if (!is_measured_) {
        with_starpu([] {});
    }
    return times_;
}

void Baseline::take_turn(Record& record) {
    // StarPU stores a model under its name, and a turn must not load an earlier one's.
    const std::string suffix = "_" + std::to_string(++turns_);
    Codelets codelets;
    for (const Call& call : workload_.graph.calls) {
        using Entries = TunedCodelet::Entries;
        codelets.try_emplace(call.name, call.name + suffix, static_cast<int>(call.operands.size()), STARPU_W,
                             Entries{call.on_core}, call.on_gpu != nullptr ? Entries{call.on_gpu} : Entries{},
                             call.outputs);
    }
    with_starpu([&] {
        if (!memory_) {
            memory_ = allocate_slots(workload_);
        }
        StarpuSlots slots(workload_, times(), codelets, memory_.get());
        ::take_turn(workload_, slots, record);
    });
}
