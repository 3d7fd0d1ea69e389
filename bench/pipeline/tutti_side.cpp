#include "tutti_side.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>

#include "../../runtime/support/temporary_environment.hpp"
#include "arrays.hpp"
#include "pipeline.hpp"

using pathology::TilePipeline;

namespace {

class TuttiSlots : public CountingSlots {
public:
    explicit TuttiSlots(const Workload& workload) : graph_(workload.graph), images_(workload.window) {
        for (std::vector<TilePipeline::Bytes>& own : images_) {
            pipelines_.emplace_back(workload.images[0].rows, workload.images[0].cols, pathology::Method());
            for (const pathology::Image& image : workload.images) {
                own.emplace_back(image.rgb);
            }
        }
    }

    void start(int slot, int image) override {
        static_cast<void>(images_[slot][image].write());
        pipelines_[slot].submit(images_[slot][image]);
    }

    Nuclei finish(int slot) override { return pipelines_[slot].results(); }

    void move_counts_to(Usage& usage) override {
        tutti::wait();
        const tutti::Stats stats = tutti::stats();
        tutti::reset_stats();
        for (const auto& [variant, calls] : stats.calls) {
            usage.add_calls(static_cast<double>(calls),
                            graph_.operand_bytes(variant.substr(0, variant.rfind('_'))),
                            variant.ends_with("_cuda"));
        }
        usage.bytes_uploaded += static_cast<double>(stats.bytes_uploaded);
        usage.bytes_downloaded += static_cast<double>(stats.bytes_downloaded);
    }

    void fetch_all() const {
        for (const TilePipeline& pipeline : pipelines_) {
            for_each_written(pipeline.calls(), [](const char* /*name*/, const auto& array) {
                static_cast<void>(array.read());
            });
        }
    }

private:
    const Graph& graph_;
    std::vector<std::vector<TilePipeline::Bytes>> images_;
    std::deque<TilePipeline> pipelines_;
};

}  // namespace

void use_strategy(const std::string& strategy) {
    const char* before = std::getenv("TUTTI_SCHED");
    if (before == nullptr || before != strategy) {
        tutti::shutdown();
        setenv("TUTTI_SCHED", strategy.c_str(), 1);
    }
}

void on_cores_alone(const std::function<void()>& action) {
    tutti::runtime::TemporaryEnvironment environment;
    environment.set("STARPU_NCUDA", "0");
    environment.set("STARPU_NOPENCL", "0");
    tutti::shutdown();
    try {
        action();
    } catch (const std::exception&) {
        tutti::shutdown();
        throw;
    }
    tutti::shutdown();
}

bool tutti_has_gpu() {
    return std::ranges::count(tutti::variants("pathology::fill_holes"), "fill_holes_cuda") > 0;
}

std::unique_ptr<CountingSlots> make_tutti_slots(const Workload& workload) {
    return std::make_unique<TuttiSlots>(workload);
}

void pin_tutti_slots(const Workload& workload, CountingSlots& slots) {
    constexpr int crossings_to_pin = 2;
    on_gpu_alone(workload.graph.calls, [&] {
        for (int crossing = 0; crossing < crossings_to_pin; ++crossing) {
            workload.run(slots, workload.tiles_to_warm_up());
            dynamic_cast<TuttiSlots&>(slots).fetch_all();
        }
        workload.run(slots, workload.tiles_to_warm_up());
    });
}

void on_gpu_alone(std::span<const Call> calls, const std::function<void()>& action) {
    std::deque<tutti::OnlyVariant> only;
    for (const Call& call : calls) {
        only.emplace_back(call.name + "_cuda");
    }
    action();
}
