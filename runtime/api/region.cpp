#include "tutti/region.h"

#include <algorithm>
#include <exception>

#include "api/for_c.hpp"
#include "call/adoption.hpp"
#include "call/containers.hpp"
#include "call/lifecycle.hpp"

using namespace tutti::runtime;

struct tutti_region {
    struct Array {
        tutti::detail::StoragePointer storage;
        Storage::Naming naming;
    };

    std::vector<Array> arrays;
    int exceptions_at_start = std::uncaught_exceptions();
};

namespace tutti::detail {
namespace {

void bring_home(std::vector<tutti_region::Array> ended, bool is_unwinding) {
    // Letting go of a storage takes the lock, so these must outlive the visit.
    const std::vector<tutti_region::Array> arrays = std::move(ended);
    if (arrays.empty()) {
        return;
    }
    std::exception_ptr failure;
    std::vector<Storage*> ended_stays;
    Visit visit(Visit::Start::never);
    for (const tutti_region::Array& array : arrays) {
        auto& storage = static_cast<Storage&>(*array.storage);
        storage.regions.erase(std::ranges::find(storage.regions, array.naming));
        if (storage.regions.empty() && visit.engine != nullptr) {
            ended_stays.push_back(&storage);
        }
        try {
            // An enclosing region may go on, and the host is now free to write, so devices lose their copies.
            // A failure that cannot be thrown here is kept for the next wait.
            const auto bring = failure || is_unwinding ? bring_to_host : access_from_host;
            bring(visit.lock, visit.engine, storage, array.naming.footprint, Intent::write);
        } catch (const Error&) {
            failure = failure ? failure : std::current_exception();
        }
    }
    // By now their calls have been placed.
    for (Storage* storage : ended_stays) {
        visit.engine->stays.end(*storage);
    }
    if (failure && !is_unwinding) {
        std::rethrow_exception(failure);
    }
}

void access_with(Intent intent, const void* data, std::size_t bytes) {
    if (Frame::current() == nullptr) {
        Visit visit(Visit::Start::never);
        access_plain_memory(visit.lock, visit.engine, Footprint::of_rows(data, bytes, 1, bytes), intent);
    }
}

}  // namespace

tutti_region* begin_region() {
    return new tutti_region;
}

void add_to_region(tutti_region* region, const void* array, std::size_t bytes) {
    // Inside a variant every call blocks anyway, and its operands may be a region's already. An array that is
    // null or has a negative size may belong to a loop that never runs; a call on it reports that.
    if (Frame::current() != nullptr || array == nullptr || bytes == 0 || bytes > PTRDIFF_MAX) {
        return;
    }
    Footprint footprint = Footprint::of_rows(array, bytes, 1, bytes);
    const auto holds_it = [&](const tutti_region::Array& one) {
        return one.naming.footprint.contains(footprint);
    };
    if (std::ranges::any_of(region->arrays, holds_it)) {
        return;
    }
    // Arrays that overlap become one.
    std::vector<tutti_region::Array> overlapping;
    for (auto one = region->arrays.begin(); one != region->arrays.end();) {
        if (const Footprint other = one->naming.footprint; other.overlaps(footprint)) {
            const std::uintptr_t begin = std::min(footprint.begin, other.begin);
            const std::size_t length = std::max(footprint.end(), other.end()) - begin;
            footprint = Footprint::of_rows(reinterpret_cast<const void*>(begin), length, 1, length);
            overlapping.push_back(std::move(*one));
            one = region->arrays.erase(one);
        } else {
            ++one;
        }
    }
    bring_home(std::move(overlapping), false);
    if (StoragePointer storage = runtime::adopt(footprint, Sharing::join)) {
        const Storage::Naming naming = {this_thread(), footprint};
        region->arrays.push_back({std::move(storage), naming});
        const Lock lock(monitor().mutex);
        static_cast<Storage&>(*region->arrays.back().storage).regions.push_back(naming);
    }
}

void end_region(tutti_region* region) {
    const std::unique_ptr<tutti_region> owned(region);
    bring_home(std::move(region->arrays), std::uncaught_exceptions() > region->exceptions_at_start);
}

void access_plain(const void* data, std::size_t bytes, bool writing) {
    access_with(intent_to(writing), data, bytes);
}

void discard_plain(const void* data, std::size_t bytes) {
    access_with(Intent::replace, data, bytes);
}

}  // namespace tutti::detail

tutti_region* tutti_region_begin() {
    tutti_region* region = nullptr;
    for_c([&] { region = tutti::detail::begin_region(); });
    return region;
}

void tutti_region_add(tutti_region* region, const void* array, size_t bytes) {
    for_c([&] { tutti::detail::add_to_region(region, array, bytes); });
}

void tutti_region_end(tutti_region* region) {
    for_c([&] { tutti::detail::end_region(region); });
}

void tutti_fetch(const void* data, size_t bytes) {
    for_c([&] { tutti::detail::access_plain(data, bytes, false); });
}

void tutti_modify(void* data, size_t bytes) {
    for_c([&] { tutti::detail::access_plain(data, bytes, true); });
}

void tutti_discard(void* data, size_t bytes) {
    for_c([&] { tutti::detail::discard_plain(data, bytes); });
}
