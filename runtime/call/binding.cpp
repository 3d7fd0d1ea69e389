#include "call/binding.hpp"

#include "call/arguments.hpp"
#include "call/engine.hpp"
#include "data/cutting.hpp"
#include "ranks/homes.hpp"

namespace tutti::runtime {
namespace {

struct Obstacle {
    const Use* use;
    Cut cut;
};

void add_claim(Call& call, Use& use, Piece* piece) {
    const Footprint& footprint = piece != nullptr ? piece->footprint : use.footprint;
    auto claim = std::ranges::find_if(
        call.claims, [&](const Claim& one) { return one.piece == piece && one.footprint == footprint; });
    if (claim == call.claims.end()) {
        claim = call.claims.insert(claim, {footprint, use.storage, piece});
    }
    use.claim = static_cast<std::size_t>(claim - call.claims.begin());
    // What an operand leaves of a larger piece must survive.
    claim->reads = claim->reads || use.reads || footprint != use.footprint;
    claim->writes = claim->writes || use.writes;
}

bool follows_a_transfer(const Call& call) {
    return std::ranges::any_of(call.uses, [&](const Use& use) {
        return use.storage != nullptr && use.storage->has_homes &&
               is_in_transit(*use.storage, footprint_to_claim(call, use), use.writes, call.sequence);
    });
}

std::optional<Obstacle> try_to_bind(Engine& engine, Call& call) {
    call.claims.clear();
    for (Use& use : call.uses) {
        if (use.storage == nullptr) {
            add_claim(call, use, nullptr);
            continue;
        }
        if (use.storage->pieces.empty()) {
            engine.storages.insert(use.storage);
        }
        const Cut found =
            cut(*use.storage, {footprint_to_claim(call, use), footprint_together(call, use), use.writes});
        if (found.step != Cut::Step::use || found.piece->callers.block(use.writes)) {
            return Obstacle{&use, found};
        }
        add_claim(call, use, found.piece);
    }
    return std::nullopt;
}

/// Whether the call is sure to replace everything in the piece.
bool overwrites(const Call& call, const Use& use, const Piece& piece) {
    return !use.reads && !call.terms.host_only && use.storage->spoils.empty() &&
           use.storage->unfinished == 1 && use.footprint.contains(piece.footprint) &&
           std::ranges::all_of(call.uses, [](const Use& other) {
               return other.storage == nullptr || other.storage->unfinished == 1;
           });
}

void remove(Lock& lock, Engine& engine, const Call& call, const Obstacle& obstacle) {
    const Use& use = *obstacle.use;
    Storage& storage = *use.storage;
    Piece& piece = *obstacle.cut.piece;
    const Footprint footprint = piece.footprint;
    if (obstacle.cut.step == Cut::Step::use) {
        const auto is_taken = [&](const Piece& one) { return one.callers.block(use.writes); };
        monitor().wait(lock, [&] { return storage.pieces.find(footprint, is_taken) == nullptr; });
        return;
    }
    // After a wait the piece may have gone to a device, and serve as it is; so cut again first.
    const bool must_go = obstacle.cut.step == Cut::Step::retire;
    if (piece.blocks(must_go)) {
        monitor().wait(lock, [&] { return !storage.is_blocked(footprint, must_go); });
    } else if (must_go) {
        engine.coherence.retire(lock, storage, piece, !overwrites(call, use, piece));
    } else {
        const CallerClaim claim(piece, false);
        const Homecoming one = {&piece, true, false};
        engine.coherence.bring_home(lock, {&one, 1});
        piece.residency.read_by_host();
    }
}

}  // namespace

bool bind(Lock& lock, Engine& engine, Call& call, bool may_wait) {
    if (any_has_homes && follows_a_transfer(call)) [[unlikely]] {
        if (!may_wait) {
            return false;
        }
        monitor().wait(lock, [&] { return !follows_a_transfer(call); });
    }
    while (const std::optional<Obstacle> obstacle = try_to_bind(engine, call)) {
        if (!may_wait) {
            return false;
        }
        remove(lock, engine, call, *obstacle);
    }
    return true;
}

}  // namespace tutti::runtime
