#pragma once

#include <optional>

#include "probe/cpu/kernels/instruction_sets.hpp"
#include "probe/cpu/memory.hpp"

namespace tutti::runtime::cpu {

enum class Stores { ordinary, streaming };

/// Times a set's memory kernels, with each member of a team in its own region, and checks their results.
/// Figures are GB/s for the team. They count the bytes that the program names, as STREAM does, and not the
/// lines that a cache reads in order to write them.
///
/// A large region is taken a block at a time, round and round. So a sample can be short, and still meet only
/// data that has left the caches.
class Streams {
public:
    Streams(Team& team, const std::vector<Region>& regions, const InstructionSet& set, Effort effort);

    Figure read();
    /// In runs of that length, at random places.
    Figure read_runs(std::size_t run_bytes);
    /// These give nothing where the set lacks such stores.
    std::optional<Figure> write(Stores stores);
    std::optional<Figure> triad(Stores stores);

private:
    struct Blocks {
        std::size_t length;  ///< in doubles
        std::size_t count;
        std::size_t passes;  ///< over one block in a step
    };
    using BlockJob = std::function<void(double* block)>;

    Blocks blocks_of(std::size_t arrays) const;
    void restore_pattern(std::size_t from);
    /// Goes round the first of `arrays` equal arrays. Then `check` gets each block that `work` has had.
    Figure time_blocks(std::size_t arrays, const BlockJob& work, const BlockJob& check);

    Team& team_;
    std::vector<double*> starts_;
    std::size_t length_;
    const InstructionSet& set_;
    Effort effort_;
    std::size_t pattern_from_;  ///< from this index on, each region holds the pattern
    double operand_ = 1;        ///< new for each kernel, so that an old result cannot pass
};

}  // namespace tutti::runtime::cpu
