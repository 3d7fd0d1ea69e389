// One device while it is probed: the benchmarks share it, and take their sizes and their clock from here.
#pragma once

#include <functional>
#include <optional>

#include "probe/device/accelerator.hpp"
#include "probe/measure/benchmark.hpp"
#include "probe/measure/sampling.hpp"

namespace tutti::runtime::devices {

using Opener = std::function<std::unique_ptr<Accelerator>()>;

/// No kernel is given a larger group.
inline constexpr std::size_t largest_group_size = 1024;

/// A power of two that suits most devices, or as near to it as the kernel can take.
std::size_t usual_group_size(const Kernel& kernel);

class Session {
public:
    /// Touches no driver.
    Session(Opener open, Depth depth, const Effort& effort);
    Session(Opener open, Depth depth);

    bool is_quick() const { return depth_ == Depth::quick; }

    /// Opens it at the first call.
    Accelerator& device();
    const Traits& traits() { return device().traits(); }

    /// From opening the device until a first kernel has run.
    Seconds first_start();
    /// The same, after closing it. No memory or kernel of it may be held.
    Seconds start_again();

    /// The largest power of two up to `wanted_bytes` that one buffer may have, leaving most of the memory
    /// free.
    std::size_t affordable_bytes(std::size_t wanted_bytes);
    /// Enough groups to keep every compute unit busy.
    Grid filling(std::size_t group_size);
    /// The powers of two that the device's language has vectors of.
    std::vector<std::size_t> vector_widths();

    Memory cleared(std::size_t bytes);
    template <class Value>
    Memory uploaded(const std::vector<Value>& values) {
        Memory memory = device().buffer(values.size() * sizeof(Value));
        device().upload(memory, values.data(), values.size() * sizeof(Value));
        return memory;
    }

    /// Seconds for each call of `work`, when calls follow back to back and only the last is waited for.
    Figure time_each(const std::function<void()>& work);
    /// Seconds for each round of a kernel that takes their number after `arguments`. A launch lasts one
    /// sample.
    Figure time_round(const Kernel& kernel, Grid grid, Arguments arguments);

private:
    Figure time(const std::function<void(std::size_t repeats)>& enqueue);

    Opener open_;
    Depth depth_;
    Effort effort_;
    std::unique_ptr<Accelerator> device_;
    std::optional<Seconds> first_start_;
};

}  // namespace tutti::runtime::devices
