#include "target/prepared.hpp"

#include <algorithm>

namespace tutti::runtime {
namespace {

/// Bounds the states that differ only in a value argument.
constexpr std::size_t most_on_a_shelf = 32;

}  // namespace

bool Shelf::has(const PreparedKey& key) const {
    return std::ranges::any_of(items_, [&](const Prepared& item) { return item.key == key; });
}

std::optional<Prepared> Shelf::take(const PreparedKey& key, std::vector<Prepared>& stale) {
    std::optional<Prepared> found;
    for (auto item = items_.begin(); item != items_.end();) {
        const bool ours = item->key.variant == key.variant && item->key.space == key.space;
        if (!found && item->key == key) {
            found = std::move(*item);
        } else if (ours && item->key != key &&
                   (item->key.inputs == key.inputs || items_.size() > most_on_a_shelf)) {
            stale.push_back(std::move(*item));
        } else {
            ++item;
            continue;
        }
        item = items_.erase(item);
    }
    return found;
}

}  // namespace tutti::runtime
