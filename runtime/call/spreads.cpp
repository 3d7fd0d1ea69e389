#include "call/spreads.hpp"

#include "call/call.hpp"
#include "ranks/homes.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_remembered = 512;

bool host_may_read(const Use& use) {
    const auto is_changing = [](const Piece& piece) { return !piece.host_is_current || piece.blocks(false); };
    Storage* storage = use.storage;
    return use.reads && (storage == nullptr || (storage->pieces.find(use.footprint, is_changing) == nullptr &&
                                                !is_in_transit(*storage, use.footprint, false)));
}

/// Of three offsets, which two different matrices will hardly share.
std::uint64_t glance_at(const tutti_argument& offsets) {
    std::uint64_t hash = 1;
    for (const std::int64_t index : {offsets.cols / 3, offsets.cols * 2 / 3, offsets.cols - 1}) {
        const char* element =
            static_cast<const char*>(offsets.data) + static_cast<std::size_t>(index) * offsets.element_bytes;
        hash = mix(hash, stable_hash({element, offsets.element_bytes}));
    }
    return hash;
}

}  // namespace

double Spreads::spread_of(const Call& call, std::size_t parameter, bool on_host) {
    const auto use = std::ranges::find(call.uses, parameter, &Use::parameter);
    if (use == call.uses.end()) {
        return 1;
    }
    remembered_.resize(most_remembered);
    const std::uint64_t place = mix(mix(0, use->footprint.begin), use->footprint.bytes());
    Remembered& slot = remembered_[place % most_remembered];
    if (on_host && host_may_read(*use)) {
        const tutti_argument& offsets = call.arguments[parameter];
        if (const std::uint64_t content = glance_at(offsets);
            slot.place != place || slot.content != content) {
            slot = {place, content, row_length_spread(offsets)};
        }
    }
    return slot.place == place ? slot.spread : 1;
}

void Spreads::complete_context(Call& call, bool on_host) {
    const ContextLayout& layout = call.component->predictor.layout;
    for (const std::size_t parameter : layout.offsets()) {
        call.context.values.push_back(spread_of(call, parameter, on_host));
    }
    call.context.key = layout.key_of(call.context.values);
}

}  // namespace tutti::runtime
