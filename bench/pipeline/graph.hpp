// One tile's calls as data, for all that runs the variants without Tutti. The example's own code gives them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

using Bytes = std::vector<char>;

struct Datum {
    std::string name;
    std::size_t bytes;
    Bytes constant;  ///< the values of a table that no call writes
};

struct Call {
    /// As a codelet's function.
    using Entry = void (*)(void** buffers, void* values);

    /// `addresses` has one for each datum of the graph.
    void run(Entry entry, std::span<void* const> addresses) const;

    std::string name;
    Entry on_core = nullptr;
    Entry on_gpu = nullptr;  ///< null in a build without CUDA
    std::array<double, 4> values = {};
    std::vector<std::size_t> operands = {};  ///< among the data
    int outputs = 0;                         ///< the last operands are written, and the others read
};

struct Graph {
    Graph(int rows, int cols);

    /// Of the operands of an operation, which are as large in each of its calls.
    double operand_bytes(const std::string& operation) const;

    static constexpr std::size_t input = 0;
    std::size_t output() const { return data.size() - 1; }

    std::vector<Datum> data;
    std::vector<Call> calls;
};

/// One tile's arrays in plain memory.
struct HostTile {
    explicit HostTile(const Graph& graph);

    std::vector<Bytes> arrays;
    std::vector<void*> addresses;
};
