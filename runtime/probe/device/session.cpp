#include "probe/device/session.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>

#include "support/clock.hpp"

namespace tutti::runtime::devices {

std::size_t usual_group_size(const Kernel& kernel) {
    return std::bit_floor(std::min<std::size_t>(kernel.largest_group, 256));
}

Session::Session(Opener open, Depth depth, const Effort& effort)
    : open_(std::move(open)), depth_(depth), effort_(effort) {}

// A sample is long beside a launch and the waking of a driver's threads, and short beside a display's
// watchdog.
Session::Session(Opener open, Depth depth)
    : Session(std::move(open), depth, {5 * millisecond, depth == Depth::quick ? 5 : 9}) {}

Accelerator& Session::device() {
    if (!device_) {
        start_again();
    }
    return *device_;
}

Seconds Session::first_start() {
    return first_start_ ? *first_start_ : start_again();
}

Seconds Session::start_again() {
    device_.reset();
    const Seconds begun = now();
    std::unique_ptr<Accelerator> opened = open_();
    opened->launch(opened->kernel("essential", "empty"), {}, {});
    opened->finish();
    const Seconds took = now() - begun;
    device_ = std::move(opened);
    first_start_ = first_start_.value_or(took);
    return took;
}

std::size_t Session::affordable_bytes(std::size_t wanted_bytes) {
    return std::bit_floor(std::min({wanted_bytes, traits().largest_buffer_bytes, traits().free_bytes / 4}));
}

Grid Session::filling(std::size_t group_size) {
    // A GPU's unit holds up to 2048 items at once, and more groups even out the units' shares.
    constexpr std::size_t items_for_unit = 4096;
    return {traits().compute_units * (items_for_unit / group_size), group_size};
}

std::vector<std::size_t> Session::vector_widths() {
    std::vector<std::size_t> widths;
    for (std::size_t width = 1; width <= traits().widest_vector; width *= 2) {
        widths.push_back(width);
    }
    return widths;
}

Memory Session::cleared(std::size_t bytes) {
    Memory memory = device().buffer(bytes);
    device().clear(memory, bytes);
    return memory;
}

Figure Session::time_each(const std::function<void()>& work) {
    return time([&](std::size_t repeats) {
        for (std::size_t done = 0; done < repeats; ++done) {
            work();
        }
    });
}

Figure Session::time_round(const Kernel& kernel, Grid grid, Arguments arguments) {
    arguments.emplace_back();
    return time([&](std::size_t rounds) {
        if (rounds > std::numeric_limits<Word>::max()) {
            throw std::runtime_error("the time of " + kernel.name + " does not grow with its work");
        }
        arguments.back() = static_cast<Word>(rounds);
        device().launch(kernel, grid, arguments);
    });
}

Figure Session::time(const std::function<void(std::size_t)>& enqueue) {
    const auto run = [&](std::size_t repeats) {
        const Seconds begun = now();
        enqueue(repeats);
        device().finish();
        return now() - begun;
    };
    device().finish();
    Effort effort = effort_;
    // Threads that wake together may share a core for some milliseconds, until the system spreads them.
    effort.sample *= traits().is_cpu ? 4 : 1;
    return time_once(run, effort);
}

}  // namespace tutti::runtime::devices
