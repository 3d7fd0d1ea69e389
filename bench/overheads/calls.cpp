// The cost of an asynchronous call, against a hand-written StarPU task.
#include <cstdio>
#include <deque>
#include <map>
#include <thread>

#include "../baseline/plain_starpu.hpp"
#include "../common/timing.hpp"
#include "components.hpp"
#include "parts.hpp"
#include "variants.hpp"

namespace {

constexpr int size = 256;
constexpr int independent = 64;
constexpr double target = 1.1;

void touch_task(void** buffers, void* /*argument*/) {
    touch_cpu(size, elements_of(buffers[0]));
}

void work_task(void** buffers, void* passes) {
    work_cpu(*static_cast<int*>(passes), size, elements_of(buffers[0]));
}

void cuda_task([[maybe_unused]] void** buffers, void* /*argument*/) {
#ifdef STARPU_USE_CUDA
    launch_touch(starpu_cuda_get_local_stream(), elements_of(buffers[0]));
#endif
}

struct Case {
    const char* title;
    std::string variant;
    Codelet* codelet;
    int passes;  ///< of `work`; zero for `touch`
    int calls;
    int containers;

    std::vector<double> tutti{};
    std::vector<double> inline_share{};
    std::map<Workers, std::vector<double>> starpu{};
};

/// The first batch uploads the operands and calibrates the models.
template <class Batch>
double seconds_per_call(const Case& one, const Batch& batch) {
    batch(std::max(one.calls / 5, 2 * independent));
    tutti::reset_stats();
    return seconds_of([&] { batch(one.calls); }) / one.calls;
}

void time_tutti(Case& one) {
    const tutti::OnlyVariant only(one.variant);
    std::vector<tutti::Vector<double>> operands(one.containers, tutti::Vector<double>(size, 1.0));
    one.tutti.push_back(seconds_per_call(one, [&](int calls) {
        for (int call = 0; call < calls; ++call) {
            tutti::Vector<double>& x = operands[call % one.containers];
            one.passes > 0 ? work(one.passes, size, x) : touch(size, x);
        }
        tutti::wait();
    }));
    one.inline_share.push_back(static_cast<double>(tutti::stats().inline_calls) / one.calls);
}

double time_starpu(Case& one) {
    const std::vector<double> ones(size, 1.0);
    std::deque<Registered> operands;
    for (int i = 0; i < one.containers; ++i) {
        operands.emplace_back(size, ones.data());
    }
    return seconds_per_call(one, [&](int calls) {
        for (int call = 0; call < calls; ++call) {
            starpu_task* task = starpu_task_create();
            task->cl = &one.codelet->codelet;
            task->handles[0] = operands[call % one.containers].handle();
            task->cl_arg = &one.passes;
            task->cl_arg_size = sizeof one.passes;
            check_starpu(starpu_task_submit(task));
        }
        check_starpu(starpu_task_wait_for_all());
    });
}

void print(const Case& one) {
    double starpu = INFINITY;
    for (const auto& [workers, seconds] : one.starpu) {
        starpu = std::min(starpu, median(seconds));
    }
    const double ratio = median(one.tutti) / starpu;
    std::printf("%-12s %-12s %9.2f %6.0f%% %9.2f %6.2f  %s\n", one.title,
                one.containers == 1 ? "chain" : "independent", median(one.tutti) * 1e6,
                median(one.inline_share) * 100, starpu * 1e6, ratio, verdict(ratio, target));
}

}  // namespace

void bench_calls(Effort effort) {
    static Codelet empty("touch_cpu", false, touch_task, 1, STARPU_RW);
    static Codelet busy("work_cpu", false, work_task, 1, STARPU_RW);
    static Codelet kernel("touch_cuda", true, cuda_task, 1, STARPU_RW);

    std::vector<double> x(size, 1.0);
    const int passes = amount_taking(30e-6, 100, 1 << 20, [&](int amount) {
        return seconds_of([&] { work_cpu(amount, size, x.data()); });
    });
    const bool has_gpu = std::ranges::count(tutti::variants("touch"), "touch_cuda") > 0;
    const int calls = effort == Effort::full ? 5000 : 100;
    std::vector<Case> cases;
    for (const int containers : {1, independent}) {
        cases.push_back({"empty host", "touch_cpu", &empty, 0, calls, containers});
        cases.push_back({"30 us host", "work_cpu", &busy, passes, calls / 2, containers});
        if (has_gpu) {
            cases.push_back({"empty CUDA", "touch_cuda", &kernel, 0, calls, containers});
        }
    }
    std::vector<Workers> setups{Workers::every_core};
    if (std::thread::hardware_concurrency() > 1) {
        setups.push_back(Workers::all_but_one_core);
    }
    if (has_gpu) {
        setups.push_back(Workers::one_gpu);
    }

    for (int round = 0; round < (effort == Effort::full ? 5 : 1); ++round) {
        std::ranges::for_each(cases, time_tutti);
        for (const Workers workers : setups) {
            const PlainStarpu starpu(workers);
            for (Case& one : cases) {
                if ((one.codelet == &kernel) == (workers == Workers::one_gpu)) {
                    one.starpu[workers].push_back(time_starpu(one));
                }
            }
        }
    }
    std::printf("\ncalls: microseconds a call; the target is at most %.1f times StarPU under dmda\n", target);
    std::printf("%-12s %-12s %9s %7s %9s %6s\n", "variant", "order", "Tutti", "inline", "StarPU", "ratio");
    std::ranges::for_each(cases, print);
    if (!has_gpu) {
        std::puts("empty CUDA   skipped: no CUDA device");
    }
}
