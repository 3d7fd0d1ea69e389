#include "probe/cpu/streams.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "probe/cpu/random.hpp"
#include "probe/cpu/workbench.hpp"

namespace tutti::runtime::cpu {
namespace {

/// Small whole numbers, whose sums are exact in any order.
constexpr std::array<double, doubles_in_shortest_run> pattern = {1, 2, 3, 4, 5, 6, 7, 8};
constexpr double pattern_mean = 4.5;

constexpr std::size_t most_doubles_in_block = 256 * kibibyte / sizeof(double);
/// So that reading the clock costs little beside a step, even in the first cache.
constexpr std::size_t doubles_in_cached_step = 4 * mebibyte / sizeof(double);

/// Looks at the ends of a block, and at places between them that fall on every lane.
template <class Expected>
void check_block(const double* block, std::size_t length, const char* kernel, Expected expected) {
    constexpr std::size_t gap = 1021;
    for (std::size_t index = 0; index < length; index += gap) {
        check_result(block[index] == expected(index), kernel);
    }
    check_result(block[length - 1] == expected(length - 1), kernel);
}

double sum_of_pattern(std::size_t doubles) {
    return pattern_mean * static_cast<double>(doubles);
}

}  // namespace

Streams::Streams(Team& team, const std::vector<Region>& regions, const InstructionSet& set, Effort effort)
    : team_(team),
      length_(regions.at(0).size() / sizeof(double) / doubles_in_a_turn * doubles_in_a_turn),
      set_(set),
      effort_(effort),
      pattern_from_(length_) {
    for (const Region region : regions) {
        starts_.push_back(elements_of<double>(region).data());
    }
}

Streams::Blocks Streams::blocks_of(std::size_t arrays) const {
    const std::size_t turns = length_ / arrays / doubles_in_a_turn;
    const std::size_t most_turns = most_doubles_in_block / doubles_in_a_turn;
    if (turns >= 8 * most_turns) {
        return {most_doubles_in_block, turns / most_turns, 1};
    }
    return {turns * doubles_in_a_turn, 1, std::max<std::size_t>(doubles_in_cached_step / length_, 1)};
}

void Streams::restore_pattern(std::size_t from) {
    team_.run([&](std::size_t member) {
        double* const start = starts_[member];
        for (std::size_t index = from, end = pattern_from_; index < end; index += pattern.size()) {
            std::memcpy(start + index, pattern.data(), sizeof pattern);
        }
    });
    pattern_from_ = std::min(pattern_from_, from);
}

Figure Streams::time_blocks(std::size_t arrays, const BlockJob& work, const BlockJob& check) {
    const Blocks blocks = blocks_of(arrays);
    std::vector<Apart<std::size_t>> done(team_.size());
    const auto step = [&](std::size_t member) {
        work(starts_[member] + done[member].value++ % blocks.count * blocks.length);
    };
    // What the last kernel left in the caches is neither to be found there, nor written back, on our time.
    team_.run([&](std::size_t member) {
        while (done[member].value <= blocks.count / 3) {
            step(member);
        }
    });
    const Figure seconds = team_.time_step(step, effort_);
    team_.run([&](std::size_t member) {
        for (std::size_t block = 0; block < std::min(done[member].value, blocks.count); ++block) {
            check(starts_[member] + block * blocks.length);
        }
    });
    return giga_rate(static_cast<double>(arrays * blocks.length * blocks.passes * sizeof(double)), seconds);
}

Figure Streams::read() {
    restore_pattern(0);
    const Blocks blocks = blocks_of(1);
    const double sum = sum_of_pattern(blocks.length * blocks.passes);
    return time_blocks(
        1,
        [&](const double* block) {
            check_result(set_.read(block, blocks.length, blocks.passes) == sum, "read");
        },
        [](const double* /*unchanged*/) {});
}

Figure Streams::read_runs(std::size_t run_bytes) {
    restore_pattern(0);
    const std::size_t length = run_bytes / sizeof(double);
    const std::size_t runs = std::max<std::size_t>(most_doubles_in_block / length, 1);
    struct Draw {
        Random random;
        std::vector<std::size_t> starts;
    };
    std::vector<Apart<Draw>> draws(team_.size());
    team_.run([&](std::size_t member) {
        draws[member].value = {Random(run_bytes + member), std::vector<std::size_t>(runs)};
    });
    const Figure seconds = team_.time_step(
        [&](std::size_t member) {
            Draw& draw = draws[member].value;
            Random random = draw.random;
            std::ranges::generate(draw.starts,
                                  [&, places = length_ / length] { return random.below(places) * length; });
            draw.random = random;
            check_result(set_.read_runs(starts_[member], draw.starts.data(), runs, length) ==
                             sum_of_pattern(runs * length),
                         "read");
        },
        effort_);
    return giga_rate(static_cast<double>(runs * run_bytes), seconds);
}

std::optional<Figure> Streams::write(Stores stores) {
    const WriteKernel kernel = stores == Stores::streaming ? set_.streaming_write : set_.write;
    if (kernel == nullptr) {
        return std::nullopt;
    }
    const Blocks blocks = blocks_of(1);
    const double value = ++operand_;
    pattern_from_ = length_;
    return time_blocks(
        1, [&](double* block) { kernel(block, value, blocks.length, blocks.passes); },
        [&](const double* block) {
            check_block(block, blocks.length, "write", [&](std::size_t /*index*/) { return value; });
        });
}

std::optional<Figure> Streams::triad(Stores stores) {
    const TriadKernel kernel = stores == Stores::streaming ? set_.streaming_triad : set_.triad;
    if (kernel == nullptr) {
        return std::nullopt;
    }
    const Blocks blocks = blocks_of(3);
    const std::size_t array = blocks.count * blocks.length;
    const double scale = ++operand_;
    restore_pattern(array);
    pattern_from_ = array;
    return time_blocks(
        3, [&](double* a) { kernel(a, a + array, a + 2 * array, scale, blocks.length, blocks.passes); },
        [&](const double* a) {
            check_block(a, blocks.length, "triad",
                        [&](std::size_t index) { return pattern[index % pattern.size()] * (scale + 1); });
        });
}

}  // namespace tutti::runtime::cpu
