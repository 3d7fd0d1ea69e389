#include "call/preparation.hpp"

#include <cstring>

namespace tutti::runtime {
namespace {

std::span<const std::size_t> inputs_of(const tutti_variant& variant) {
    return {variant.prepare_inputs, variant.prepare_input_count};
}

void append_bytes(std::vector<std::uint64_t>& words, const void* data, std::size_t bytes) {
    const std::size_t first = words.size();
    words.resize(first + (bytes + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t));
    std::memcpy(&words[first], data, bytes);
}

/// Of the containers among the variant's inputs.
template <class Visit>
void for_each_input_piece(const Call& call, const tutti_variant& variant, Visit visit) {
    for (const Use& use : call.uses) {
        if (use.storage != nullptr && std::ranges::count(inputs_of(variant), use.parameter) > 0) {
            visit(*call.claims[use.claim].piece);
        }
    }
}

/// Nothing if it prepares on every call.
std::optional<PreparedKey> key_for(const Call& call, const Candidate& candidate) {
    PreparedKey key{&candidate.glue(), candidate.place, {}, {}};
    if (const Item start = call.terms.part ? call.terms.part->start.value_or(0) : 0;
        start != 0 && candidate.glue().asks_for_start != 0) {
        key.inputs.push_back(static_cast<std::uint64_t>(start));
    }
    for (const std::size_t parameter : inputs_of(candidate.glue())) {
        const tutti_argument& argument = call.arguments[parameter];
        if (call.interface().parameters[parameter].access == TUTTI_VALUE) {
            append_bytes(key.inputs, argument.data, argument.element_bytes);
            continue;
        }
        key.inputs.push_back(static_cast<std::uint64_t>(argument.rows));
        key.inputs.push_back(static_cast<std::uint64_t>(argument.cols));
        key.inputs.push_back(argument.shape);
        const auto use = std::ranges::find(call.uses, parameter, &Use::parameter);
        if (use == call.uses.end()) {
            continue;
        }
        if (use->storage == nullptr) {
            return std::nullopt;
        }
        key.pieces.push_back(call.claims[use->claim].piece->id);
        key.inputs.insert(key.inputs.end(), {use->footprint.begin, use->footprint.pitch});
    }
    return key;
}

}  // namespace

void add_cost_of_preparing(const Call& call, Offer& offer) {
    Component& component = *call.component;
    const Candidate& candidate = component.candidates[offer.candidate];
    const std::optional<PreparedKey> key = key_for(call, candidate);
    std::uint32_t calls_served = key ? Spells::unknown : 1;
    if (key) {
        for_each_input_piece(call, candidate.glue(), [&](const Piece& piece) {
            calls_served = std::min(calls_served, piece.spells.expected_length());
        });
    }
    const bool recurs = calls_served != Spells::unknown;
    // What is prepared once for a device is part of start-up, like loading the variant's code.
    if (key && !recurs && (key->inputs.empty() || component.shelf.has(*key))) {
        return;
    }
    const Estimate& prepare =
        component.predictor.predict({offer.candidate, Activity::prepare, offer.threads}, call.context);
    const Seconds seconds = prepare.cold ? 0 : prepare.seconds;
    if (recurs) {
        offer.overhead += seconds / calls_served;
        offer.passing_overhead = key ? seconds / calls_served : 0;
    } else {
        offer.setup += seconds;
    }
}

bool prepares_on_every_call(const Call& call, const Candidate& candidate) {
    return !key_for(call, candidate);
}

void count_use_of_prepared_operands(const Call& call) {
    for (const Variant& variant : call.component->variants) {
        if (variant.glue->prepare_input_count > 0) {
            for_each_input_piece(call, *variant.glue,
                                 [&](Piece& piece) { piece.spells.count(call.sequence); });
        }
    }
}

void release_discarded(Lock& lock, Shelf& shelf) {
    // A lost device would never say that its kernels have ended.
    if (shelf.has_discarded() && !monitor().broken()) {
        std::vector<Shelf::Item> discarded = shelf.take_discarded();
        const Unlocked unlocked(lock);
        discarded.clear();
    }
}

Loan::Loan(const Call& call, Frame& frame) : call_(call), frame_(frame) {
    std::vector<const void*> addresses;
    for (const std::size_t parameter : inputs_of(frame.variant)) {
        if (is_operand(call.interface().parameters[parameter])) {
            addresses.push_back(call.arguments[parameter].data);
        }
    }
    Shelf& shelf = call.component->shelf;
    Lock lock(monitor().mutex);
    const std::optional<PreparedKey> key = key_for(call, call.candidate());
    is_temporary_ = !key;
    prepared_ = key ? shelf.take(*key, addresses) : nullptr;
    is_ready_ = prepared_ != nullptr;
    if (!is_ready_) {
        prepared_ = std::make_shared<Prepared>(
            key.value_or(PreparedKey{&frame.variant, &frame.space, {}, {}}), std::move(addresses));
        // The state that this one replaces makes room for it.
        release_discarded(lock, shelf);
    }
    frame.kept = prepared_.get();
}

Loan::~Loan() {
    if (is_temporary_ || !is_ready_) {
        return;
    }
    Shelf& shelf = call_.component->shelf;
    const Lock lock(monitor().mutex);
    prepared_->is_in_use = false;
    if (is_new_) {
        for_each_input_piece(call_, frame_.variant, [&](Piece& piece) { piece.shelf = &shelf; });
        shelf.put(prepared_);
    }
    // The shelf's is then the last reference, so the state is not destroyed behind its back.
    prepared_.reset();
}

std::optional<Seconds> Loan::make_ready() {
    if (is_ready_) {
        return std::nullopt;
    }
    frame_.space.finish();
    const Seconds start = now();
    frame_.preparing = true;
    frame_.enter(frame_.variant.prepare, call_.arguments.data());
    frame_.preparing = false;
    frame_.space.finish();
    is_ready_ = is_new_ = true;
    return now() - start;
}

}  // namespace tutti::runtime
