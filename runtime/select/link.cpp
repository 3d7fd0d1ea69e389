#include "select/link.hpp"

#include "perfmodel/context.hpp"

namespace tutti::runtime {
namespace {

constexpr double doubt_of_a_guess = 2;

Point point_of(std::size_t bytes) {
    const auto size = static_cast<double>(bytes);
    return Point::of({&size, 1});
}

std::array<double, 3> context_of(const Luggage& luggage) {
    // Less than this is bound by latency, and would only stretch the space that samples must fill.
    constexpr double page_bytes = 4096;
    return {std::max(static_cast<double>(luggage.bytes_up), page_bytes),
            std::max(static_cast<double>(luggage.bytes_down), page_bytes),
            static_cast<double>(luggage.arrays)};
}

}  // namespace

Seconds Link::Guess::time_to_move(std::size_t bytes, bool pinned) const {
    const auto size = static_cast<double>(bytes);
    if (pinned) {
        return size / pinned_bytes_per_second;
    }
    // About this much has crossed before further threads have joined in.
    const double by_one_thread = relayed_bytes_per_second > 0 ? std::min(size, 0x1p20) : size;
    return by_one_thread / pageable_bytes_per_second +
           (size > by_one_thread ? (size - by_one_thread) / relayed_bytes_per_second : 0);
}

Estimate Link::Lane::time(std::span<const double> context, Seconds guessed) {
    std::uint64_t key = 1;
    for (const double value : context) {
        key = mix_roughly(key, value, TUTTI_SIZE, 4);
    }
    Remembered& slot = recent_[mix(key, 0) % recent_.size()];
    if (slot.key != key || slot.revision != model->revision()) {
        slot = {key, model->revision(), model->predict(Point::of(context))};
    }
    Estimate estimate = slot.estimate.vague() ? Estimate{guessed, doubt_of_a_guess} : slot.estimate;
    // One slow copy must not stand as the truth: it would keep any second copy from being made.
    if (model->cells().size() < 8 && !estimate.settled) {
        estimate.seconds = std::min(estimate.seconds, 2 * guessed);
    }
    return estimate;
}

Link::Link(ModelSet& copies, ModelSet& round_trips, const std::string& device, const Guess& guess)
    : guess_(guess), task_models_{&copies[{device, "blocking task"}], &copies[{device, "queued task"}]} {
    round_trips_.model = &round_trips[{device, "round trip"}];
    lane(Direction::upload, false).model = &copies[{device, "upload"}];
    lane(Direction::upload, true).model = &copies[{device, "pinned upload"}];
    lane(Direction::download, false).model = &copies[{device, "download"}];
    lane(Direction::download, true).model = &copies[{device, "pinned download"}];
    refresh_task_times();
}

Seconds Link::copy_time(Direction direction, bool pinned, std::size_t bytes) {
    const auto size = static_cast<double>(bytes);
    return lane(direction, pinned)
        .time({&size, 1}, guess_.latency + guess_.time_to_move(bytes, pinned))
        .seconds;
}

void Link::record_copy(Direction direction, bool pinned, std::size_t bytes, Seconds seconds) {
    lane(direction, pinned).model->add(point_of(bytes), seconds);
}

void Link::record_task(Handover handover, Seconds seconds) {
    task_models_[static_cast<std::size_t>(handover)]->add(point_of(0), seconds);
    refresh_task_times();
}

Estimate Link::round_trip_time(const Luggage& luggage) {
    const Seconds task = task_time(Handover::blocking);
    const Seconds copies = static_cast<double>(luggage.arrays) * guess_.latency +
                           guess_.time_to_move(luggage.bytes_up, false) +
                           guess_.time_to_move(luggage.bytes_down, false);
    Estimate trip = round_trips_.time(context_of(luggage), task + copies);
    trip.seconds = std::max(0.0, trip.seconds - task);
    return trip;
}

void Link::record_round_trip(const Luggage& luggage, Seconds seconds) {
    round_trips_.model->add(Point::of(context_of(luggage)), seconds);
}

void Link::refresh_task_times() {
    for (const Handover handover : {Handover::blocking, Handover::queued}) {
        const auto index = static_cast<std::size_t>(handover);
        const Estimate measured = task_models_[index]->predict(point_of(0));
        const Seconds guessed = handover == Handover::blocking ? guess_.task : guess_.task / 2;
        task_times_[index] = measured.known() ? measured.seconds : guessed;
    }
}

}  // namespace tutti::runtime
