#include "select/link.hpp"

#include "support/hash.hpp"

namespace tutti::runtime {
namespace {

Point point_of(std::size_t bytes) {
    const auto size = static_cast<double>(bytes);
    return Point::of({&size, 1});
}

}  // namespace

Link::Link(ModelSet& models, const std::string& device, const Guess& guess)
    : guess_(guess), task_models_{&models[{device, "blocking task"}], &models[{device, "queued task"}]} {
    lane(Direction::upload, false).model = &models[{device, "upload"}];
    lane(Direction::upload, true).model = &models[{device, "pinned upload"}];
    lane(Direction::download, false).model = &models[{device, "download"}];
    lane(Direction::download, true).model = &models[{device, "pinned download"}];
    refresh_task_times();
}

Seconds Link::copy_time(Direction direction, bool pinned, std::size_t bytes) {
    Lane& way = lane(direction, pinned);
    Remembered& slot = way.recent[mix(0, bytes) % way.recent.size()];
    if (slot.seconds < 0 || slot.bytes != bytes || slot.revision != way.model->revision()) {
        const double rate = pinned ? guess_.pinned_bytes_per_second : guess_.pageable_bytes_per_second;
        const Estimate estimate = way.model->predict(point_of(bytes));
        const Seconds guessed = guess_.latency + static_cast<double>(bytes) / rate;
        // One slow copy must not stand as the truth: it would keep any second copy from being made.
        Seconds seconds = estimate.vague() ? guessed : estimate.seconds;
        if (way.model->cells().size() < 8 && !estimate.settled) {
            seconds = std::min(seconds, 2 * guessed);
        }
        slot = {bytes, way.model->revision(), seconds};
    }
    return slot.seconds;
}

void Link::record_copy(Direction direction, bool pinned, std::size_t bytes, Seconds seconds) {
    lane(direction, pinned).model->add(point_of(bytes), seconds);
}

void Link::record_task(Handover handover, Seconds seconds) {
    task_models_[static_cast<std::size_t>(handover)]->add(point_of(0), seconds);
    refresh_task_times();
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
