#include "split/costs.hpp"

#include "call/containers.hpp"
#include "split/chores.hpp"
#include "split/slicer.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_kept = 4;
constexpr Item batch = 1024;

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

bool are_unchanged(const Slicer& slicer, const Costs& costs) {
    std::atomic<bool> differ = false;
    share_among_team(slicer.items, [&](Item first, Item end) {
        std::array<float, batch> room{};
        for (; first < end && !differ; first += batch) {
            const std::span fresh =
                std::span(room).first(static_cast<std::size_t>(std::min(batch, end - first)));
            evaluate(slicer, first, fresh);
            if (!std::equal(fresh.begin(), fresh.end(), costs.each.begin() + first)) {
                differ = true;
            }
        }
    });
    return !differ;
}

std::shared_ptr<const Costs> new_costs(const Slicer& slicer) {
    std::vector<float> each(static_cast<std::size_t>(slicer.items));
    share_among_team(slicer.items, [&](Item first, Item end) {
        evaluate(slicer, first, {each.begin() + first, each.begin() + end});
    });
    return std::make_shared<Costs>(std::move(each));
}

KeptCosts identity_of(const Call& call, const Slicer& slicer) {
    KeptCosts identity = {mix(1, static_cast<std::uint64_t>(slicer.items)), 1, nullptr};
    bool has_plain_memory = false;
    for (const std::size_t parameter : inputs_of_costs(slicer)) {
        if (const tutti_argument& value = call.arguments[parameter];
            !is_operand(call.interface().parameters[parameter])) {
            identity.version = mix(identity.version,
                                   stable_hash({static_cast<const char*>(value.data), value.element_bytes}));
        } else if (const auto use = std::ranges::find(call.uses, parameter, &Use::parameter);
                   use != call.uses.end()) {
            identity.place = mix(identity.place, use->footprint.begin);
            const bool can_tell = use->storage != nullptr && !use->storage->is_exposed(use->footprint, false);
            identity.version = mix(identity.version, can_tell ? use->storage->version() : 0);
            has_plain_memory = has_plain_memory || !can_tell;
        }
    }
    identity.version = has_plain_memory ? 0 : identity.version;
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
    KeptCosts kept = identity_of(call, slicer);
    std::deque<KeptCosts>& all = call.component->splits.costs;
    if (const auto found = std::ranges::find(all, kept.place, &KeptCosts::place); found != all.end()) {
        if (kept.version != 0 && found->version == kept.version) {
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
    bool is_new = false;
    {
        const Unlocked unlocked(lock);
        is_new = !kept.costs || std::ssize(kept.costs->each) != slicer.items ||
                 !are_unchanged(slicer, *kept.costs);
        kept.costs = is_new ? new_costs(slicer) : kept.costs;
    }
    std::erase_if(all, [&](const KeptCosts& one) { return one.place == kept.place; });
    all.push_front(kept);
    all.resize(std::min(all.size(), most_kept));
    return {kept.costs, is_new};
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
