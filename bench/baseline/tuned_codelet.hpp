// A codelet with all of a component's variants, and a history model for the very sizes that it is given.
#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "plain_starpu.hpp"

/// What a task carries besides its operands.
struct TaskValues {
    std::array<double, 4> values = {};  ///< the variant's numbers in order; a double holds any of them
    std::uint32_t footprint = 0;
    unsigned offered = 0;  ///< a bit for each implementation that may run it
};

class TunedCodelet {
public:
    using Entries = std::vector<starpu_cpu_func_t>;

    /// All operands are read but the final `outputs`, which have the mode `last`. It must outlive StarPU.
    TunedCodelet(std::string symbol, int operands, starpu_data_access_mode last, const Entries& on_cpu,
                 const Entries& on_gpu, int outputs = 1);
    TunedCodelet(const TunedCodelet&) = delete;
    TunedCodelet& operator=(const TunedCodelet&) = delete;

    /// `sizes` select the model's entry, and `work` grows in proportion to the time. At new sizes, this first
    /// calibrates by running the variants repeatedly on the operands, and so spoils one that is updated.
    void submit(double work, std::initializer_list<int> sizes, const std::array<double, 4>& values,
                std::span<const starpu_data_handle_t> operands);
    void submit(double work, std::initializer_list<int> sizes, const std::array<double, 4>& values,
                std::initializer_list<starpu_data_handle_t> operands) {
        submit(work, sizes, values, std::span(operands));
    }

    /// Calibrates for these sizes with times that are known already.
    void assume(std::initializer_list<int> sizes, std::span<const starpu_data_handle_t> operands,
                double cpu_seconds, double gpu_seconds);

    /// How many tasks have run on workers of this type.
    double tasks_on(starpu_worker_archtype type) const;

private:
    struct Implementation {
        starpu_worker_archtype type;
        unsigned index;
        starpu_cpu_func_t entry;

        // Of its latest calibration:
        double work = 0;
        double seconds = 0;
        bool was_far_behind = false;

        bool is_hopeless_at(double new_work) const;
    };

    unsigned calibrate(double work, TaskValues values, std::span<const starpu_data_handle_t> operands);
    void record(const Implementation& implementation, TaskValues values,
                std::span<const starpu_data_handle_t> operands);

    std::string symbol_;
    starpu_perfmodel model_{};
    starpu_codelet codelet_{};
    starpu_codelet trial_{};  ///< times whichever implementation it is handed
    std::vector<Implementation> implementations_;
    std::unordered_map<std::uint32_t, unsigned> offered_by_footprint_;
};

/// The ids of StarPU's workers of one type.
std::vector<int> workers_of(starpu_worker_archtype type);
