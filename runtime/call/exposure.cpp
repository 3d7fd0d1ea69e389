#include "call/exposure.hpp"

#include "call/arguments.hpp"
#include "call/engine.hpp"

namespace tutti::runtime {
namespace {

Storage* first_exposed(const Call& call) {
    const auto found = std::ranges::find_if(call.uses, [&](const Use& use) {
        return use.storage != nullptr && !use.storage->holds.empty() &&
               use.storage->is_exposed(footprint_to_claim(call, use), use.writes);
    });
    return found != call.uses.end() ? found->storage : nullptr;
}

void treat_as_own_memory(Call& call, Storage& storage) {
    for (Use& use : call.uses) {
        if (use.storage == &storage) {
            --storage.unfinished;
            --storage.unplaced;
            use.storage = nullptr;
        }
    }
}

}  // namespace

bool is_exposed(const Call& call) {
    return first_exposed(call) != nullptr;
}

// All are claimed before the lock is released, so two such calls cannot each hold what the other needs.
void claim_exposed_operands(Lock& lock, Engine& engine, Call& call) {
    std::vector<Homecoming> away;
    while (Storage* storage = first_exposed(call)) {
        for (const Claim& claim : call.claims) {
            if (claim.storage != storage) {
                continue;
            }
            call.exposed.push_back(claim);
            ++storage->unfinished;
            claim.piece->callers.add(claim.writes, 1);
            if (!claim.piece->is_home(claim.writes)) {
                away.push_back({claim.piece, true, claim.writes});
            }
        }
        treat_as_own_memory(call, *storage);
    }
    if (!away.empty()) {
        engine.coherence.bring_home(lock, away);
    }
}

ExposureScope::~ExposureScope() {
    for (const Claim& claim : call_.exposed) {
        claim.piece->used_by_host(claim.writes);
        claim.piece->callers.add(claim.writes, -1);
        --claim.storage->unfinished;
    }
    call_.exposed.clear();
}

}  // namespace tutti::runtime
