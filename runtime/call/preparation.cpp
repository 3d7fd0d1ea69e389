#include "call/preparation.hpp"

#include <cstring>

namespace tutti::runtime {
namespace {

void append_bytes(std::vector<std::uint64_t>& words, const void* data, std::size_t bytes) {
    const std::size_t first = words.size();
    words.resize(first + (bytes + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t));
    std::memcpy(&words[first], data, bytes);
}

}  // namespace

Keeping keeping_for(const Call& call, const Candidate& candidate) {
    const tutti_variant& variant = candidate.glue();
    Keeping keeping{&candidate.variant->prepared, {&variant, candidate.space, {}, {}}};
    for (const std::size_t parameter : std::span(variant.prepare_inputs, variant.prepare_input_count)) {
        const tutti_argument& argument = call.arguments[parameter];
        if (call.interface().parameters[parameter].access == TUTTI_VALUE) {
            append_bytes(keeping.key.inputs, argument.data, argument.element_bytes);
            continue;
        }
        keeping.key.inputs.push_back(static_cast<std::uint64_t>(argument.rows));
        keeping.key.inputs.push_back(static_cast<std::uint64_t>(argument.cols));
        const auto use = std::ranges::find(call.uses, parameter, &Use::parameter);
        if (use == call.uses.end()) {
            continue;
        }
        if (use->storage == nullptr) {
            return {};
        }
        // On the shelf of its first operand, a state goes when that operand does.
        Piece& piece = *call.claims[use->claim].piece;
        keeping.shelf = keeping.key.versions.empty() ? &piece.prepared : keeping.shelf;
        keeping.key.inputs.insert(keeping.key.inputs.end(),
                                  {piece.id, use->footprint.begin, use->footprint.pitch});
        keeping.key.versions.push_back(piece.version);
    }
    return keeping;
}

void add_cost_of_preparing(const Call& call, Offer& offer) {
    const Keeping keeping = keeping_for(call, call.component->candidates[offer.candidate]);
    // What is prepared once for a device is part of start-up, like loading the variant's code.
    if (keeping.shelf != nullptr && (keeping.key.inputs.empty() || keeping.shelf->has(keeping.key))) {
        return;
    }
    const Estimate& prepare =
        call.component->predictor.predict({offer.candidate, Activity::prepare, offer.threads}, call.context);
    (keeping.shelf != nullptr ? offer.setup : offer.overhead) += prepare.cold ? 0 : prepare.seconds;
}

}  // namespace tutti::runtime
