// Times an example under Tutti against its hand-written OpenMP and CUDA versions, and prints a row for it.
#pragma once

#include <functional>
#include <string>

struct Options {
    bool is_quick = false;
    std::string size;    ///< empty for all three
    std::string matrix;  ///< for cg's small size

    bool wants(const std::string& name) const { return size.empty() || size == name; }
};

/// Exits with status 2 after a wrong call.
Options parse_options(int argc, char** argv);

/// Each way goes from the inputs in the host's memory to the result there, and returns its number of steps.
struct Contest {
    std::function<int()> tutti;
    std::function<int(int threads)> openmp;
    std::function<int()> cuda;  ///< empty without a GPU

    std::function<void()> spoil_result;
    std::function<bool()> result_is_right;

    /// Under MPI, all ranks take the slowest one's time, and so make the same runs.
    std::function<double(double)> of_all_ranks = [](double seconds) { return seconds; };
    int ranks = 1;
};

/// Prints the headings, or else a note that there is no GPU and nothing was asked for by name.
bool begin_table(const char* example, const Options& options, bool has_gpu);

/// Says whether every run's result was right.
bool hold(const std::string& name, const Contest& contest, const Options& options);
