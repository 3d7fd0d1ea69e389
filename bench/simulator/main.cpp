// Shows by simulation what no machine at hand can: other devices, wrong estimates and many nodes.
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "bound.hpp"
#include "simulation.hpp"
#include "strategy/strategy.hpp"

namespace simulator {
namespace {

using tutti::runtime::strategy_names;

constexpr const char* usage =
    "usage: simulator [--bound] [FILE.json]\n"
    "Simulates each strategy on the file's pipeline, or on a built-in one.\n"
    "  --bound    print only the linear programme's bound on the makespan, in seconds\n";

constexpr unsigned seeds = 8;
constexpr int most_nodes = 384;
constexpr int tiles_for_each_of_most_nodes = 100;

double mean_makespan(const Pipeline& pipeline, std::string_view strategy, Conditions conditions) {
    double sum = 0;
    for (conditions.seed = 1; conditions.seed <= seeds; ++conditions.seed) {
        sum += simulate(pipeline, strategy, conditions).makespan_s;
    }
    return sum / seeds;
}

void print_strategies(const Pipeline& pipeline) {
    const double bound = makespan_bound(pipeline);
    const double fcfs = mean_makespan(pipeline, "fcfs", {});
    fmt::print("\nThe linear programme's bound is {:.4f} s.\n", bound);
    fmt::print("\n{:<10}{:>12}{:>12}{:>12}{:>12}{:>14}\n", "Simulated", "seconds", "of bound", "over fcfs",
               "measured s", "sim/measured");
    for (const std::string_view name : strategy_names) {
        const double seconds = mean_makespan(pipeline, name, {});
        fmt::print("{:<10}{:>12.4f}{:>12.3f}{:>12.3f}", name, seconds, bound / seconds, fcfs / seconds);
        if (const auto real = pipeline.measured_s.find(std::string(name));
            real != pipeline.measured_s.end()) {
            fmt::print("{:>12.4f}{:>14.3f}", real->second, seconds / real->second);
        }
        fmt::print("\n");
    }
}

void print_row(const std::string& title, const Pipeline& pipeline, const Conditions& conditions) {
    const double bound = makespan_bound(pipeline);
    fmt::print("{:<40}", title);
    for (const std::string_view name : strategy_names) {
        fmt::print("{:>8.3f}", bound / mean_makespan(pipeline, name, conditions));
    }
    fmt::print("\n");
}

void print_other_conditions(const Pipeline& pipeline) {
    fmt::print("\n{:<40}", "Simulated share of the bound");
    for (const std::string_view name : strategy_names) {
        fmt::print("{:>8}", name);
    }
    fmt::print("\n");
    for (const int percent : {0, 10, 30, 50, 80}) {
        print_row(fmt::format("estimates off by up to {}%", percent), pipeline,
                  {.estimate_error = percent / 100.0});
    }
    for (const int tiles : {8, 16, 32, 64}) {
        Pipeline other = pipeline;
        other.window = tiles;
        print_row(fmt::format("a window of {} tiles", tiles), other, {});
    }
    if (!pipeline.devices.empty()) {
        print_row("copies stop kernels", pipeline, {.copies_stop_kernels = true});
        print_row("with a second, made-up kind of device", with_second_kind_of_device(pipeline), {});
    }
}

void print_nodes(Pipeline pipeline) {
    pipeline.tiles = most_nodes * tiles_for_each_of_most_nodes;
    const std::string_view strategy = strategy_names.front();
    fmt::print("\nSimulated: {} tiles on demand, under {}\n{:>10}{:>12}{:>12}\n", pipeline.tiles, strategy,
               "nodes", "seconds", "efficiency");
    double on_one = 0;
    for (const int nodes : {1, 24, 96, 192, most_nodes}) {
        const double seconds = simulate(pipeline, strategy, {.nodes = nodes}).makespan_s;
        on_one = nodes == 1 ? seconds : on_one;
        fmt::print("{:>10}{:>12.3f}{:>12.3f}\n", nodes, seconds, on_one / nodes / seconds);
    }
}

Pipeline read_file(const std::string& path) {
    std::ifstream file(path);
    if (!file || std::filesystem::is_directory(path)) {
        throw std::runtime_error(std::strerror(file ? EISDIR : errno));
    }
    return read_pipeline(file);
}

void report(const Pipeline& pipeline, const std::string& origin) {
    fmt::print("Every figure but 'measured s' is SIMULATED, from {}.\n", origin);
    fmt::print("Cores: {}; devices: {}; tiles: {}, of {} calls each; window: {}.\n", pipeline.cores,
               pipeline.devices.size(), pipeline.tiles, pipeline.operations.size(), pipeline.window);
    print_strategies(pipeline);
    print_other_conditions(pipeline);
    print_nodes(pipeline);
}

}  // namespace
}  // namespace simulator

int main(int argc, char** argv) {
    using namespace simulator;
    std::vector<std::string> words(argv + 1, argv + argc);
    const bool wants_bound = std::erase(words, "--bound") > 0;
    const std::string path = words.empty() ? "" : words.front();
    if (words.size() > 1 || path.starts_with('-')) {
        fmt::print(path == "--help" ? stdout : stderr, "{}", usage);
        return path == "--help" ? 0 : 2;
    }
    try {
        const Pipeline pipeline = words.empty() ? built_in_pipeline() : read_file(path);
        if (wants_bound) {
            fmt::print("{:.9g}\n", makespan_bound(pipeline));
        } else {
            report(pipeline, words.empty() ? "the built-in pipeline: published speed-ups, and assumed times"
                                           : "the times in " + path);
        }
    } catch (const std::runtime_error& fault) {
        fmt::print(stderr, "{}: error: {}\n", words.empty() ? "simulator" : path, fault.what());
        return 1;
    }
}
