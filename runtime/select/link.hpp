// What it costs to reach a memory space: copies each way, and handing a task to its worker.
#pragma once

#include <array>
#include <cstddef>

#include "perfmodel/model_set.hpp"

namespace tutti::runtime {

enum class Direction { upload, download };

/// A blocking call waits out a task's whole round trip; queued calls overlap part of it.
enum class Handover { blocking, queued };

class Link {
public:
    /// What is assumed until something has been measured.
    struct Guess {
        Seconds latency = 0;
        double pinned_bytes_per_second = 1;
        double pageable_bytes_per_second = 1;
        Seconds task = 0;
    };

    Link(ModelSet& models, const std::string& device, const Guess& guess);

    Seconds copy_time(Direction direction, bool pinned, std::size_t bytes);
    void record_copy(Direction direction, bool pinned, std::size_t bytes, Seconds seconds);

    Seconds task_time(Handover handover) const { return task_times_[static_cast<std::size_t>(handover)]; }
    void record_task(Handover handover, Seconds seconds);

private:
    struct Remembered {
        std::size_t bytes = 0;
        std::uint64_t revision = 0;
        Seconds seconds = -1;
    };
    struct Lane {
        Model* model = nullptr;
        std::array<Remembered, 32> recent;
    };

    Lane& lane(Direction direction, bool pinned) {
        return lanes_[(direction == Direction::upload ? 0 : 2) + (pinned ? 1 : 0)];
    }
    void refresh_task_times();

    Guess guess_;
    std::array<Lane, 4> lanes_;
    std::array<Model*, 2> task_models_;
    std::array<Seconds, 2> task_times_{};
};

}  // namespace tutti::runtime
