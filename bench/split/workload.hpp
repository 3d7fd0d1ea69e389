// The calls that are timed, each with its operands.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "../../examples/spmv/sparse_matrix.hpp"

class Job {
public:
    virtual ~Job() = default;

    /// What the program does between calls, which is not timed.
    virtual void prepare() {}
    /// Returns once the result is where the program wants it.
    virtual void call() = 0;
    /// Leaves a wrong result behind, so that a call which skips an item is found out.
    virtual std::vector<double> take_result() = 0;
};

struct Workload {
    std::string name;
    std::shared_ptr<Job> job;
    /// For Tutti's own choice, where forced calls would leave containers elsewhere or otherwise cut.
    std::shared_ptr<Job> undisturbed_job = job;
    bool is_uneven = false;
    double tolerance = 1e-9;  ///< relative to the largest element of the result

    /// What a call gets through, where splitting is expected to gain a fifth; otherwise zero.
    double amount = 0;
    const char* rate_unit = "GB/s";  ///< of 10^9 such amounts
};

struct NamedMatrix {
    std::string name;
    SparseMatrix block;
};

struct Sources {
    bool is_quick = false;
    std::vector<NamedMatrix> matrices;
};

/// Workloads are made one at a time, since they are large.
using Visit = std::function<void(const Workload&)>;

struct Group {
    std::string name;
    std::string interface;
    void (*for_each)(const Sources&, const Visit&);
};

const std::vector<Group>& all_groups();

/// Of these Matrix Market files, those with a few very long rows. If there are none, a generated matrix.
std::vector<NamedMatrix> uneven_matrices(const std::vector<std::string>& paths);
