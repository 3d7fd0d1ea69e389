#include "split/derived.hpp"

#include "data/storage.hpp"
#include "schedule/monitor.hpp"
#include "support/hash.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_kept = 32;

tutti_argument operand_in(tutti_storage& storage, tutti_argument shape) {
    shape.data = storage.data;
    shape.storage = &storage;
    shape.row_stride = shape.cols;
    shape.held_rows = shape.held_cols = -1;
    return shape;
}

}  // namespace

tutti_argument new_operand_like(const tutti_argument& shape, std::vector<detail::StoragePointer>& owners) {
    return operand_in(
        *owners.emplace_back(detail::allocate(static_cast<std::size_t>(shape.rows),
                                              static_cast<std::size_t>(shape.cols), shape.element_bytes)),
        shape);
}

std::uint64_t version_of(const tutti_argument& operand) {
    auto* storage = static_cast<Storage*>(operand.storage);
    if (storage == nullptr || storage->is_borrowed) {
        return 0;
    }
    const Lock lock(monitor().mutex);
    std::uint64_t version = mix(storage->version(), reinterpret_cast<std::uintptr_t>(operand.data));
    for (const std::int64_t extent : {operand.rows, operand.cols, operand.row_stride}) {
        version = mix(mix(version, static_cast<std::uint64_t>(extent)), operand.element_bytes);
    }
    return version | 1U;
}

tutti_argument derived_from(const tutti_argument& source, const tutti_argument& shape, Derivation derivation,
                            const std::function<void(const tutti_argument&)>& fill,
                            std::vector<detail::StoragePointer>& owners) {
    const std::uint64_t version = derivation.recipe != 0 ? version_of(source) : 0;
    const std::uint64_t stamp = mix(mix(version, 0), derivation.recipe);
    std::vector<Storage::Derived>* kept =
        version != 0 ? &static_cast<Storage*>(source.storage)->derived : nullptr;
    // Destroying a container takes the lock.
    std::vector<detail::StoragePointer> outdated;
    if (kept != nullptr) {
        const Lock lock(monitor().mutex);
        const auto found = std::ranges::find(*kept, derivation.purpose, &Storage::Derived::purpose);
        if (found != kept->end() && found->stamp == stamp) {
            return operand_in(*owners.emplace_back(found->storage), shape);
        }
        if (const auto spare = found != kept->end() || kept->size() < most_kept ? found : kept->begin();
            spare != kept->end()) {
            outdated.push_back(std::move(spare->storage));
            kept->erase(spare);
        }
    }
    outdated.clear();
    const tutti_argument made = new_operand_like(shape, owners);
    fill(made);
    if (kept != nullptr) {
        const Lock lock(monitor().mutex);
        kept->push_back({derivation.purpose, stamp, owners.back()});
    }
    return made;
}

}  // namespace tutti::runtime
