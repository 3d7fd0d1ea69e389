// What it costs to reach a memory space: copies each way, and handing a task to its worker.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <optional>

#include "perfmodel/model_set.hpp"

namespace tutti::runtime {

enum class Direction { upload, download };

/// A blocking call waits out a task's whole round trip; queued calls overlap part of it.
enum class Handover { blocking, queued };

/// The caller's own arrays on their way to a device and back, in one blocking call.
struct Luggage {
    std::size_t bytes_up = 0;
    std::size_t bytes_down = 0;
    std::size_t arrays = 0;

    void add(std::size_t bytes, bool read, bool written) {
        bytes_up += read ? bytes : 0;
        bytes_down += written ? bytes : 0;
        ++arrays;
    }
};

class Link {
public:
    /// What is assumed until something has been measured.
    struct Guess {
        Seconds latency = 0;
        double pinned_bytes_per_second = 1;
        double pageable_bytes_per_second = 1;
        Seconds task = 0;
        double relayed_bytes_per_second = 0;  ///< for large pageable copies, if threads share them

        Seconds time_to_move(std::size_t bytes, bool pinned) const;
    };

    /// `copies` are functions of bytes, and `round_trips` of the members of a Luggage.
    Link(ModelSet& copies, ModelSet& round_trips, const std::string& device, const Guess& guess);

    /// A link remembers one answer for all sizes that are near each other. Asked only about these, its
    /// answers do not depend on which came first.
    static std::size_t typical_size(std::size_t bytes) {
        const std::size_t step = std::max<std::size_t>(std::bit_floor(bytes) / 16, 1);
        return bytes / step * step;
    }

    Seconds copy_time(Direction direction, bool pinned, std::size_t bytes);
    void record_copy(Direction direction, bool pinned, std::size_t bytes, Seconds seconds);

    /// How many times as long a pageable copy takes without spare cores.
    double gain_of_relay(std::size_t bytes) const {
        return static_cast<double>(bytes) / guess_.pageable_bytes_per_second /
               guess_.time_to_move(bytes, false);
    }

    Seconds task_time(Handover handover) const { return task_times_[static_cast<std::size_t>(handover)]; }
    void record_task(Handover handover, Seconds seconds);

    /// What such a call takes beyond its variant and its task. That is more than its copies: the arrays are
    /// registered, given buffers and released.
    Estimate round_trip_time(const Luggage& luggage);
    /// `seconds` is all that the call took beyond its variant.
    void record_round_trip(const Luggage& luggage, Seconds seconds);

private:
    /// A model, and its latest answers.
    class Lane {
    public:
        Model* model = nullptr;

        Estimate time(std::span<const double> context, Seconds guessed);

    private:
        struct Remembered {
            std::uint64_t key = 0;
            std::uint64_t revision = 0;
            Estimate estimate;
        };

        std::array<Remembered, 256> recent_;
    };

    Lane& lane(Direction direction, bool pinned) {
        return lanes_[(direction == Direction::upload ? 0 : 2) + (pinned ? 1 : 0)];
    }
    void refresh_task_times();

    Guess guess_;
    std::array<Lane, 4> lanes_;
    Lane round_trips_;
    std::array<Model*, 2> task_models_;
    std::array<Seconds, 2> task_times_{};
};

}  // namespace tutti::runtime
