#include "ranks/containers.hpp"

#include <fmt/core.h>

#include <cstring>

#include "call/containers.hpp"
#include "call/lifecycle.hpp"
#include "ranks/homes.hpp"
#include "ranks/job.hpp"
#include "ranks/step.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using namespace runtime;

Footprint rows_of(const detail::Area& area, const Home::Block& block) {
    return Footprint::of_rows(static_cast<const std::byte*>(area.data) + block.first * area.pitch,
                              area.row_bytes, block.count, area.pitch);
}

void note_blocks(Step& step, const std::vector<Home::Block>& blocks) {
    for (const Home::Block& block : blocks) {
        step.note(block.count);
    }
}

/// Needs the monitor's lock.
void prepare_for_writing(Step& step, Storage& storage, const Footprint& footprint, std::string_view deed) {
    Step::check_views(storage, footprint, true);
    step.note(storage, footprint);
    step.agree(deed);
    storage.homes->directory.drop_copies(footprint);
}

void fill_rows(const Footprint& footprint, const void* value, std::size_t value_bytes) {
    // What is filled already is copied on, in stretches that stay in the cache.
    const std::size_t longest = value_bytes * (16384 / value_bytes + 1);
    for (std::size_t row = 0; row < footprint.rows; ++row) {
        auto* first = reinterpret_cast<std::byte*>(footprint.begin + row * footprint.pitch);
        std::memcpy(first, value, value_bytes);
        for (std::size_t filled = value_bytes, more = 0; filled < footprint.row_bytes; filled += more) {
            more = std::min({filled, longest, footprint.row_bytes - filled});
            std::memcpy(first + filled, first, more);
        }
    }
}

}  // namespace

std::vector<Home::Block> Home::divide(std::size_t rows) const {
    const auto all = static_cast<std::size_t>(ranks());
    std::vector<Block> blocks(all);
    if (rank_) {
        check_rank(*rank_);
    }
    if (counts_ && counts_->size() != all) {
        throw Error(fmt::format("a home has {} blocks, but this job has {} ranks", counts_->size(), all));
    }
    std::size_t first = 0;
    bool overflows = false;
    for (std::size_t index = 0; index < all; ++index) {
        const std::size_t evenly = rows / all + (index < rows % all ? 1 : 0);
        const std::size_t count = counts_ ? (*counts_)[index] : evenly;
        blocks[index] = {first, !rank_ ? count : std::cmp_equal(index, *rank_) ? rows : 0};
        overflows = __builtin_add_overflow(first, blocks[index].count, &first) || overflows;
    }
    if (overflows || first != rows) {
        throw Error(fmt::format("a home's blocks do not add up to its container's {} rows", rows));
    }
    return blocks;
}

void runtime::share_for_extent(tutti_storage& storage, const detail::Area& element) {
    if (!is_running_collective && Frame::current() == nullptr) {
        detail::fetch_to(&storage, element, std::nullopt);
    }
}

void detail::broadcast(void* data, std::size_t bytes, int from) {
    Step step;
    check_rank(from);
    step.note(bytes);
    step.note(static_cast<std::uint64_t>(from));
    step.agree("calls broadcast()");
    Visit visit(Visit::Start::never);
    step.broadcast(visit.lock, Footprint::of_rows(data, bytes, 1, bytes), from);
}

detail::StoragePointer detail::allocate_at(const Home& home, std::size_t rows, std::size_t cols,
                                           std::size_t element_bytes) {
    Step step;
    const std::vector<Home::Block> blocks = home.divide(rows);
    std::unique_ptr<Storage> storage = storage_for(rows, cols, element_bytes);
    const bool is_all_here = blocks[static_cast<std::size_t>(rank())].count == rows;
    storage->block = is_all_here ? HostBlock::take(storage->bytes) : HostBlock::reserve(storage->bytes);
    storage->data = storage->block->data();
    const std::size_t pitch = cols * element_bytes;
    Directory directory(storage->whole(), pitch, rank());
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        directory.set_home(rows_of({storage->data, pitch, rows, pitch}, blocks[index]),
                           static_cast<int>(index));
    }
    note_blocks(step, blocks);
    step.note(pitch);
    storage->homes =
        std::make_shared<Homes>(Homes{step.agree("gives a container a home"), std::move(directory)});
    storage->granted = HostAccess::none;
    storage->has_homes = any_has_homes = true;
    return share(std::move(storage));
}

std::optional<int> detail::home_of(const tutti_storage* storage, const Area& area) {
    if (storage == nullptr || !storage->has_homes) {
        return std::nullopt;
    }
    const Lock lock(monitor().mutex);
    std::optional<int> home;
    const auto differs = [&](const Directory::State& state) {
        return std::exchange(home, state.home).value_or(state.home) != state.home;
    };
    const Directory& directory = static_cast<const Storage*>(storage)->homes->directory;
    return directory.find(footprint_of(area), differs) == nullptr ? home : std::nullopt;
}

void detail::fetch_to(tutti_storage* storage, const Area& area, std::optional<int> rank) {
    if (storage == nullptr || !storage->has_homes) {
        return;
    }
    Step step;
    check_rank(rank.value_or(0));
    const Footprint footprint = footprint_of(area);
    auto& ours = static_cast<Storage&>(*storage);
    Visit visit(Visit::Start::never);
    Step::check_views(ours, footprint, false);
    step.note(ours, footprint);
    step.agree(rank ? fmt::format("calls fetch_to({})", *rank) : "calls fetch_to_all()");
    for (int to = rank.value_or(0); to <= rank.value_or(ranks() - 1); ++to) {
        step.copy_to(visit.lock, ours, footprint, to, true);
    }
}

bool detail::modify(tutti_storage* storage, const Area& area) {
    if (storage == nullptr || !storage->has_homes) {
        return true;
    }
    Step step;
    auto& ours = static_cast<Storage&>(*storage);
    const Lock lock(monitor().mutex);
    prepare_for_writing(step, ours, footprint_of(area), "calls modify(), or assigns a container");
    return ours.homes->directory.allows(footprint_of(area), true);
}

void detail::fill_at_homes(tutti_storage& storage, const Area& area, const void* value,
                           std::size_t value_bytes) {
    Step step;
    auto& ours = static_cast<Storage&>(storage);
    Visit visit(Visit::Start::never);
    prepare_for_writing(step, ours, footprint_of(area), "fills a container, or assigns a Scalar");
    const auto is_here = [here = rank()](const Directory::State& state) { return state.home == here; };
    for (const Directory::Parcel& parcel : ours.homes->directory.parcels(footprint_of(area), is_here)) {
        access_from_host(visit.lock, visit.engine, ours, parcel.footprint, Intent::replace);
        const Unlocked unlocked(visit.lock);
        fill_rows(parcel.footprint, value, value_bytes);
    }
}

void detail::set_home(tutti_storage* storage, const Area& rows, const Home& home) {
    if (storage == nullptr || !storage->has_homes) {
        throw Error("a part of a local container cannot be given a home; give the whole container one first");
    }
    Step step;
    const std::vector<Home::Block> blocks = home.divide(rows.rows);
    auto& ours = static_cast<Storage&>(*storage);
    Visit visit(Visit::Start::never);
    Step::check_views(ours, footprint_of(rows), true);
    step.note(ours, footprint_of(rows));
    note_blocks(step, blocks);
    step.agree("calls set_home()");
    for (int to = 0; to < ranks(); ++to) {
        const Footprint block = rows_of(rows, blocks[static_cast<std::size_t>(to)]);
        step.copy_to(visit.lock, ours, block, to, false);
        ours.homes->directory.set_home(block, to);
    }
}

}  // namespace tutti
