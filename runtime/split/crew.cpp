#include "split/crew.hpp"

#include "call/engine.hpp"

namespace tutti::runtime {

void note_part_finished(const Call& call) {
    const PartTerms& part = *call.terms.part;
    if (!part.crew) {
        return;
    }
    --part.crew->pending;
    if (part.lane) {
        part.crew->lanes[*part.lane].done_at = now();
    }
    if (call.course.failure && !call.terms.blocking && part.crew->blocks) {
        part.crew->failures.push_back(call.course.failure);
    }
}

std::vector<Piece*> results_due_home(const Call& call) {
    const PartTerms& part = *call.terms.part;
    if (!part.lane || !part.crew->blocks || call.space == host_space || call.course.failure) {
        return {};
    }
    Crew::Lane& lane = part.crew->lanes[*part.lane];
    // A download waits for its kernel, so the next must be under way by then.
    std::vector<Piece*> due = std::exchange(lane.homeward, {});
    --lane.parts_to_run;
    for (const Use& use : call.uses) {
        if (use.writes && part.crew->goes_home[use.parameter]) {
            Piece* piece = call.claims[use.claim].piece;
            piece->callers.add(false, 1);
            (lane.parts_to_run > 0 ? lane.homeward : due).push_back(piece);
        }
    }
    part.crew->pending += due.size();
    return due;
}

void send_home(Engine& engine, const std::vector<Piece*>& results,
               const std::shared_ptr<const PartTerms>& part) {
    for (Piece* piece : results) {
        engine.coherence.send_home(*piece, [piece, part] {
            piece->callers.add(false, -1);
            --part->crew->pending;
            part->crew->lanes[part->lane.value_or(0)].done_at = now();
        });
    }
}

void forget_homeward(Crew& crew) {
    for (Crew::Lane& lane : crew.lanes) {
        for (Piece* piece : std::exchange(lane.homeward, {})) {
            piece->callers.add(false, -1);
        }
    }
    monitor().notify();
}

}  // namespace tutti::runtime
