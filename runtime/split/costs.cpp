#include "split/costs.hpp"

#include <cstring>
#include <numeric>

#include "call/arguments.hpp"
#include "call/containers.hpp"
#include "split/chores.hpp"
#include "split/slicer.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_kept = 4;

std::vector<std::size_t> inputs_of_costs(const Slicer& slicer) {
    const tutti_split& split = slicer.split;
    return split.costs != nullptr ? std::vector(split.cost_inputs, split.cost_inputs + split.cost_input_count)
                                  : std::vector{slicer.sparse_share()->csr_offsets};
}

void evaluate(const Slicer& slicer, Item first, std::span<float> costs) {
    if (slicer.split.costs != nullptr) {
        slicer.split.costs(slicer.whole.data(), first, std::ssize(costs), costs.data());
    } else {
        for (Item row = first; float& cost : costs) {
            cost = static_cast<float>(1 + slicer.entries_of(*slicer.sparse_share(), {row, row + 1}).count());
            ++row;
        }
    }
    // A cost may be anything, since it decides no result.
    for (float& cost : costs) {
        cost = cost > 1e-20F ? std::min(cost, 1e20F) : 1e-20F;
    }
}

/// The same as before, if they are.
std::shared_ptr<const Costs> costs_anew(const Slicer& slicer, const std::shared_ptr<const Costs>& before) {
    std::vector<float> each(static_cast<std::size_t>(slicer.items));
    share_among_team(slicer.items, [&](Item first, Item end) {
        evaluate(slicer, first, {each.begin() + first, each.begin() + end});
    });
    return before && before->each == each ? before : std::make_shared<Costs>(std::move(each));
}

/// As fast as memory, since plain arrays have to be looked at on each call.
std::uint64_t hash_of(const Footprint& footprint) {
    std::array<std::uint64_t, 8> lanes{};
    const auto add = [&](const char* bytes, std::size_t count) {
        std::array<std::uint64_t, 8> words{};
        std::memcpy(words.data(), bytes, count);
        std::ranges::transform(lanes, words, lanes.begin(), mix);
    };
    for (std::size_t row = 0; row < footprint.rows; ++row) {
        const auto* bytes = reinterpret_cast<const char*>(footprint.begin + row * footprint.pitch);
        std::size_t done = 0;
        for (; done + sizeof lanes <= footprint.row_bytes; done += sizeof lanes) {
            add(bytes + done, sizeof lanes);
        }
        add(bytes + done, footprint.row_bytes - done);
    }
    return std::accumulate(lanes.begin(), lanes.end(), std::uint64_t{1}, mix);
}

KeptCosts identity_of(Lock& lock, const Call& call, const Slicer& slicer) {
    KeptCosts identity = {mix(1, static_cast<std::uint64_t>(slicer.items)), 1, nullptr};
    for (const std::size_t parameter : inputs_of_costs(slicer)) {
        const auto use = std::ranges::find(call.uses, parameter, &Use::parameter);
        const bool is_value = use == call.uses.end();
        const Footprint footprint = footprint_of(call.arguments[parameter]);
        identity.place = mix(identity.place, is_value ? 0 : footprint.begin);
        if (!is_value && use->storage != nullptr && !use->storage->is_exposed(footprint, false)) {
            identity.version = mix(identity.version, use->storage->version());
        } else if (footprint.bytes() > 0) {
            const Unlocked unlocked(lock);
            identity.version = mix(identity.version, hash_of(footprint));
        }
    }
    return identity;
}

std::uint64_t next_id() {
    static std::atomic<std::uint64_t> made = 0;
    return ++made;
}

}  // namespace

Costs::Costs(std::vector<float> of_items)
    : each(std::move(of_items)), profile(Profile::of_costs(each)), id(next_id()) {}

const Costs::Ordering& Costs::ordering() const {
    std::call_once(once_, [&] {
        ordering_.items = costliest_first(each);
        ordering_.profile = Profile::of_costs(each, ordering_.items);
    });
    return ordering_;
}

Weighing weigh_items(Lock& lock, Engine& engine, const Call& call) {
    const Slicer slicer(call.interface(), *call.split, call.arguments);
    if (slicer.items < 1 || slicer.items > UINT32_MAX) {
        return {};
    }
    KeptCosts kept = identity_of(lock, call, slicer);
    std::deque<KeptCosts>& all = call.component->splits.costs;
    if (const auto found = std::ranges::find(all, kept.place, &KeptCosts::place); found != all.end()) {
        if (found->version == kept.version) {
            return {found->costs};
        }
        kept.costs = found->costs;
    }
    for (const Use& use : call.uses) {
        if (use.storage != nullptr && std::ranges::count(inputs_of_costs(slicer), use.parameter) > 0) {
            // A failure that has spoilt it is left to cancel the call.
            bring_to_host(lock, &engine, *use.storage, use.footprint, Intent::read);
        }
    }
    const std::shared_ptr<const Costs> before = kept.costs;
    {
        const Unlocked unlocked(lock);
        kept.costs = costs_anew(slicer, before);
    }
    std::erase_if(all, [&](const KeptCosts& one) { return one.place == kept.place; });
    all.push_front(kept);
    all.resize(std::min(all.size(), most_kept));
    return {kept.costs, kept.costs != before};
}

void put_in_context(Call& call, const Load& load) {
    call.context.values[call.interface().context_count] = tutti_fraction(load.cost);
    call.context.values[call.interface().context_count + 1] = tutti_fraction(load.wide_cost());
}

Weighing weigh_for_context(Lock& lock, Engine& engine, Call& call) {
    if (call.interface().has_costs == 0 || call.split == nullptr) {
        return {};
    }
    Weighing weighing = weigh_items(lock, engine, call);
    if (weighing.costs) {
        put_in_context(call, weighing.costs->profile.total());
    }
    return weighing;
}

}  // namespace tutti::runtime
