#include "codelets.hpp"
// After the calls that its problems make.
#include <cstdio>

#include "../baseline/crew.hpp"
#include "../baseline/kept.hpp"
#include "../common/timing.hpp"
#include "report.hpp"
#include "sides.hpp"

namespace {

struct StarpuSide {
    template <class T>
    using Array = Handle<T>;

    struct Scalar : Doubles {
        static constexpr double zero = 0;

        Scalar() : Doubles(1, &zero) {}
        double get() const {
            return data->read([](const double* value) { return *value; });
        }
    };

    template <class T>
    static Handle<T> hold(std::span<const T> values) {
        return values.empty() ? Handle<T>() : Handle<T>(values.size(), values.data());
    }

    template <class T, class Edit>
    static void write(Handle<T>& array, const Edit& edit) {
        array.data->write([&](T* elements) { edit(std::span(elements, array.size)); });
    }

    template <class T, class Look>
    static void read(const Handle<T>& array, const Look& look) {
        array.data->read([&](const T* elements) {
            look(std::span(elements, array.size));
            return true;
        });
    }

    template <class T>
    static void announce(const Handle<T>& array) {
        const auto release = [](void* handle) {
            starpu_data_release(static_cast<starpu_data_handle_t>(handle));
        };
        check_starpu(starpu_data_acquire_cb(*array, STARPU_R, release, *array));
    }

    template <class T>
    static void move_to_gpu(Handle<T>& array) {
        const auto node =
            static_cast<int>(starpu_worker_get_memory_node(workers_of(STARPU_CUDA_WORKER).at(0)));
        check_starpu(starpu_data_acquire_on_node(*array, node, STARPU_RW));
        starpu_data_release_on_node(*array, node);
    }

    /// dmda ignores where an overwritten operand was, and invalidating it would give up its buffers.
    static void forget(Doubles& /*array*/) {}

    static void wait() { check_starpu(starpu_task_wait_for_all()); }
};

Timing time_once(Run& run, const Case& one, const Codelets& codelets) {
    const double earlier_on_cpu = codelets.tasks_on(STARPU_CPU_WORKER);
    const double earlier_on_gpu = codelets.tasks_on(STARPU_CUDA_WORKER);
    const double seconds = seconds_of([&] { run.execute(one); });
    StarpuSide::wait();
    const double on_cpu = codelets.tasks_on(STARPU_CPU_WORKER) - earlier_on_cpu;
    const double on_gpu = codelets.tasks_on(STARPU_CUDA_WORKER) - earlier_on_gpu;
    return {seconds, percent(on_gpu / (on_cpu + on_gpu))};
}

}  // namespace

Baseline::Baseline(bool may_spare_core) : may_spare_core_(may_spare_core) {
    const Crew crew(false, may_spare_core_, models_.path);
}

void Baseline::time(std::vector<Job>& jobs, SetUp set_up, Patience patience) const {
    const auto slot = static_cast<std::size_t>(set_up);
    const auto codelets = std::make_unique<Codelets>(set_up == SetUp::wide);
    const Crew crew(set_up == SetUp::wide, may_spare_core_, models_.path);
    const KeptStates kept;
    std::fprintf(stderr, "\nStarPU, %s: %s\n", set_up_names[slot], crew.description().c_str());
    for (Job& job : jobs) {
        if (job.is_heat) {
            continue;
        }
        const std::unique_ptr<Run> run = make_run<StarpuSide>(job);
        run->rehearse();
        for (Case& one : job.cases) {
            const Contender dmda = {"StarPU", [&] { return time_once(*run, one, *codelets); }};
            patience.time_to_beat = least_seconds(one.starpu).value_or(Patience().time_to_beat);
            const Timing timing = hold_contest(job, one, *run, {dmda}, patience).front();
            one.starpu[slot] = timing;
            std::fprintf(stderr, "%-38s %9.3f ms, %s on the GPU\n", name_of(job, one).c_str(),
                         timing.seconds * 1e3, timing.note.c_str());
        }
    }
}
