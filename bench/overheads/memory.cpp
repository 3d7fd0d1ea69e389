// Resident memory along a long run of mixed calls.
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <random>
#include <stdexcept>

#include "../common/timing.hpp"
#include "components.hpp"
#include "parts.hpp"
#include "variants.hpp"

namespace {

double resident_megabytes() {
    double mapped = 0;
    double resident = 0;
    if (!(std::ifstream("/proc/self/statm") >> mapped >> resident)) {
        throw std::runtime_error("cannot read /proc/self/statm");
    }
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

class Mixture {
public:
    static constexpr int calls_in_a_block = 1000;

    /// Without a device, its share goes to the host.
    Mixture() {
        for (const std::string& variant : tutti::variants("touch")) {
            if (variant != "touch_cpu" && device_variant != "touch_cuda") {
                device_variant = variant;
            }
        }
        std::vector<double> x(part, 1.0);
        passes_ = amount_taking(50e-6, 100, 1 << 20, [&](int amount) {
            return seconds_of([&] { work_cpu(amount, part, x.data()); });
        });
    }

    void run_block() {
        const tutti::OnlyVariant sequential("work_cpu");
        const tutti::OnlyVariant on_host("touch_cpu");
        for (int call = 0; call < 4; ++call) {
            work(passes_, part, any_slice(busy_));
        }
        {
            tutti::Vector<double> dies_while_in_use(part);
            work(passes_, part, dies_while_in_use);
        }
        {
            const tutti::OnlyVariant on_device(device_variant);
            for (int call = 0; call < 3; ++call) {
                touch(part, resident_);
            }
            touch(part, any_slice(shared_));
            tutti::Vector<double> brief(part);
            touch(part, brief);
        }
        for (int call = 0; call < 20; ++call) {
            tutti::Vector<double> brief(1 + random_() % part);
            touch(1, brief);
        }
        for (int call = 0; call < 100; ++call) {
            touch(part, any_slice(sliced_));
        }
        for (int call = 0; call < 869; ++call) {
            touch(part, small_);
        }
        touch(part, any_slice(shared_));
    }

    std::string device_variant = "touch_cpu";

private:
    static constexpr int part = 256;
    static constexpr int whole = 1 << 16;

    tutti::Slice<double> any_slice(tutti::Vector<double>& vector) {
        return vector.slice(random_() % (whole - part), part);
    }

    int passes_;
    std::minstd_rand random_;
    tutti::Vector<double> small_ = tutti::Vector<double>(part);
    tutti::Vector<double> resident_ = tutti::Vector<double>(part);
    tutti::Vector<double> busy_ = tutti::Vector<double>(whole);
    tutti::Vector<double> sliced_ = tutti::Vector<double>(whole);
    tutti::Vector<double> shared_ = tutti::Vector<double>(whole);  ///< between host and device
};

}  // namespace

void bench_memory(Effort effort) {
    constexpr int points = 10;
    constexpr double most_growth = 5;  // megabytes, or about half a byte a call
    const int calls = effort == Effort::full ? 10'000'000 : 20'000;
    Mixture mixture;
    tutti::reset_stats();
    std::printf("\nmemory: %s; the target is to stay flat\n",
                mixture.device_variant == "touch_cpu" ? "device calls skipped, as there is no device"
                                                      : ("with " + mixture.device_variant).c_str());
    std::printf("%10s %10s %10s %12s %8s\n", "calls", "tasks", "copies", "resident MB", "seconds");
    std::vector<double> resident;
    double seconds = 0;
    for (int point = 0; point < points; ++point) {
        seconds += seconds_of([&] {
            for (int block = 0; block < calls / points / Mixture::calls_in_a_block; ++block) {
                mixture.run_block();
            }
            tutti::wait();
        });
        resident.push_back(resident_megabytes());
        const tutti::Stats stats = tutti::stats();
        std::uint64_t finished = 0;
        for (const auto& [variant, count] : stats.calls) {
            finished += count;
        }
        std::printf("%10lu %10lu %10lu %12.2f %8.2f\n", finished, finished - stats.inline_calls,
                    stats.uploads + stats.downloads, resident.back(), seconds);
    }
    const double growth = std::ranges::max(resident) - resident.front();
    std::printf("highest over first: %.2f MB, where flat is at most %.0f MB  %s\n", growth, most_growth,
                verdict(growth, most_growth));
}
