#include "tutti/region.h"

#include <exception>

#include "call/adoption.hpp"
#include "call/api.hpp"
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

tutti_region* begin_region() {
    return new tutti_region;
}

void add_to_region(tutti_region* region, const void* array, std::size_t bytes) {
    // Inside a variant every call blocks anyway, and its operands may be a region's already.
    if (Frame::current() != nullptr) {
        return;
    }
    const Storage::Naming naming = {this_thread(), Footprint::of_rows(array, bytes, 1, bytes)};
    region->arrays.push_back({runtime::adopt(naming.footprint, Sharing::join), naming});
    const Lock lock(monitor().mutex);
    static_cast<Storage&>(*region->arrays.back().storage).regions.push_back(naming);
}

void end_region(tutti_region* region) {
    const std::unique_ptr<tutti_region> owned(region);
    std::exception_ptr failure;
    Visit visit(Visit::Start::never);
    const bool is_unwinding = std::uncaught_exceptions() > region->exceptions_at_start;
    for (const tutti_region::Array& array : region->arrays) {
        auto& storage = static_cast<Storage&>(*array.storage);
        storage.regions.erase(std::ranges::find(storage.regions, array.naming));
        try {
            // An enclosing region may go on, and the host is now free to write, so devices lose their copies.
            // A failure that cannot be thrown here is kept for the next wait.
            const auto bring = failure || is_unwinding ? bring_to_host : access_from_host;
            bring(visit.lock, visit.engine, storage, array.naming.footprint, Intent::write);
        } catch (const Error&) {
            failure = failure ? failure : std::current_exception();
        }
    }
    if (failure && !is_unwinding) {
        std::rethrow_exception(failure);
    }
}

void access_plain(const void* data, std::size_t bytes, bool writing) {
    if (Frame::current() == nullptr) {
        Visit visit(Visit::Start::never);
        access_plain_memory(visit.lock, visit.engine, Footprint::of_rows(data, bytes, 1, bytes),
                            intent_to(writing));
    }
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
