// Mixed calls from many threads, for a long time: no result may be wrong, no thread may hang, nothing may
// grow.
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <barrier>
#include <chrono>
#include <cmath>
#include <csignal>
#include <deque>
#include <map>
#include <optional>
#include <thread>

#include "caller.hpp"
#include "scratch_folder.hpp"
#include "usage.hpp"

namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr const char* usage_text = R"(usage: soak [OPTIONS]
Soaks Tutti in mixed calls, with an empty store of its own. Each option takes a number from 1 up.
  --seconds   how long (1200)
  --threads   how many make calls (8; at most 1000)
  --longest   the most elements in an array (65536)
  --seed      decides each thread's calls (1)
  --patience  the seconds by which a round may be late before it counts as hung (120)
)";

struct Options {
    double seconds;
    int threads;
    int longest;
    unsigned seed;
    double patience_seconds;
};

// Threads rest between rounds, so that what is measured is not in flight.
constexpr int rounds = 20;
constexpr int rounds_to_warm_up = 4;

class Crowd {
public:
    explicit Crowd(const Options& options)
        : options_(options), commons_(options.threads, options.longest), rest_(options.threads + 1) {
        for (int index = 0; index < options.threads; ++index) {
            threads_.emplace_back([this, index] { work(index); });
        }
    }

    ~Crowd() {
        is_over_ = true;
        rest_.arrive_and_wait();
    }
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;

    void run_round(bool starts_runtime) {
        starts_runtime_ = starts_runtime;
        round_end_ = Clock::now() + Seconds(options_.seconds / rounds);
        rest_.arrive_and_wait();
        rest_.arrive_and_wait();
    }

    std::uint64_t calls() const { return calls_; }

private:
    void work(int index) {
        std::uint64_t steps = 0;
        try {
            Caller caller(commons_, index, options_.seed);
            for (rest_.arrive_and_wait(); !is_over_; rest_.arrive_and_wait()) {
                const std::uint64_t calls_before = caller.calls();
                if (starts_runtime_) {
                    caller.warm_up();
                }
                for (const std::uint64_t least = steps + 8; steps < least || Clock::now() < round_end_;
                     ++steps) {
                    caller.step();
                }
                caller.check_all();
                calls_ += caller.calls() - calls_before;
                rest_.arrive_and_wait();
            }
        } catch (const std::exception& fault) {
            fmt::print(stderr, "FAIL: thread {}, step {}: {}\n", index, steps, fault.what());
            _exit(1);
        }
    }

    const Options& options_;
    Commons commons_;
    std::barrier<> rest_;
    std::chrono::time_point<Clock, Seconds> round_end_;
    bool starts_runtime_ = true;
    bool is_over_ = false;
    std::atomic<std::uint64_t> calls_ = 0;
    std::deque<std::jthread> threads_;
};

/// A round ends only when every thread has, so one that hangs is enough. Aborting leaves its stack to be
/// seen.
void expect_progress_within(double seconds) {
    std::signal(SIGALRM, [](int) {
        constexpr std::string_view message = "FAIL: it hangs\n";
        std::ignore = write(STDERR_FILENO, message.data(), message.size());
        std::abort();
    });
    alarm(static_cast<unsigned>(std::ceil(seconds)));
}

std::vector<std::string> soak(const Options& options, const std::filesystem::path& home) {
    const Clock::time_point start = Clock::now();
    std::vector<Usage> samples;
    std::int64_t early_store_bytes = 0;
    fmt::print("seconds      calls  CPU seconds  heap MiB  resident MiB  threads  descriptors\n");
    {
        Crowd crowd(options);
        for (int round = 1; round <= rounds; ++round) {
            expect_progress_within(options.seconds / rounds + options.patience_seconds);
            crowd.run_round(round == 1 || round == rounds_to_warm_up + 1);
            tutti::wait();
            const Usage usage = Usage::now();
            fmt::print("{:7.0f} {:10} {:12.1f} {:9.2f} {:13.1f} {:8} {:12}\n",
                       Seconds(Clock::now() - start).count(), crowd.calls(), usage.cpu_seconds,
                       static_cast<double>(usage.heap_bytes) / 0x1p20,
                       static_cast<double>(usage.resident_bytes) / 0x1p20, usage.threads, usage.descriptors);
            std::fflush(stdout);
            if (round == rounds_to_warm_up) {
                // This stores the models. It would also hide a leak, so the rest is one run.
                tutti::shutdown();
                early_store_bytes = bytes_under(home);
            } else if (round > rounds_to_warm_up) {
                samples.push_back(usage);
            }
        }
    }
    const tutti::Stats stats = tutti::stats();
    tutti::shutdown();
    const std::int64_t store_bytes = bytes_under(home);
    for (const auto& [variant, calls] : stats.calls) {
        fmt::print("{} {}, ", variant, calls);
    }
    fmt::print("split {}, uploads {}\nthe store: {} bytes after the warm-up, and {} at the end\n",
               stats.split_calls, stats.uploads, early_store_bytes, store_bytes);

    std::vector<std::string> findings =
        growth_in(samples, options.threads, options.longest * std::int64_t{sizeof(unsigned)});
    // A store that grew with the calls would be five times as large. A short soak is still filling it.
    if (store_bytes > 2 * early_store_bytes + (1 << 20) || store_bytes < early_store_bytes / 2) {
        findings.emplace_back("the store's size is not steady");
    }
    return findings;
}

std::optional<Options> parse(std::span<char*> words) {
    std::map<std::string, double> values = {
        {"--seconds", 1200}, {"--threads", 8}, {"--longest", 65536}, {"--seed", 1}, {"--patience", 120}};
    for (; words.size() >= 2 && values.contains(words[0]); words = words.subspan(2)) {
        char* end = nullptr;
        const double value = values[words[0]] = std::strtod(words[1], &end);
        if (*end != '\0' || std::isnan(value) || value < 1 || value > 1e7) {
            return std::nullopt;
        }
    }
    const Options options = {values["--seconds"], static_cast<int>(values["--threads"]),
                             static_cast<int>(values["--longest"]), static_cast<unsigned>(values["--seed"]),
                             values["--patience"]};
    return words.empty() && options.threads <= 1000 ? std::optional(options) : std::nullopt;
}

}  // namespace

int main(int argc, char** argv) {
    const std::optional<Options> options = parse({argv + 1, argv + argc});
    if (!options) {
        fmt::print(stderr, "{}", usage_text);
        return 2;
    }
    const ScratchFolder home;
    setenv("TUTTI_HOME", home.path.c_str(), 1);
    const std::vector<std::string> findings = soak(*options, home.path);
    for (const std::string& finding : findings) {
        fmt::print(stderr, "FAIL: {}\n", finding);
    }
    return findings.empty() ? 0 : 1;
}
