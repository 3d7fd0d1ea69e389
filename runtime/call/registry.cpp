#include "call/registry.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support/notice.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {

std::deque<Registration>& registrations() {
    static auto* const all = new std::deque<Registration>;
    return *all;
}

Registration& registration_of(const tutti_interface& interface) {
    if (*interface.state == nullptr) {
        Registration& added = registrations().emplace_back();
        added.interface = &interface;
        added.calls_by_variant.resize(interface.variant_count);
        *interface.state = &added;
    }
    return *static_cast<Registration*>(*interface.state);
}

std::optional<std::size_t> find_variant(const tutti_interface& interface, std::string_view name) {
    for (std::size_t index = 0; index < interface.variant_count; ++index) {
        if (interface.variants[index].name == name) {
            return index;
        }
    }
    return std::nullopt;
}

std::vector<std::size_t> permitted_variants(const tutti_interface& interface, const Settings& settings) {
    for (const std::string& name : settings.only_variants) {
        if (const std::optional<std::size_t> index = find_variant(interface, name)) {
            return {*index};
        }
    }
    std::vector<std::size_t> all(interface.variant_count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

void check_variant_names(const Settings& settings) {
    std::vector<std::string_view> known;
    for (const Registration& registered : registrations()) {
        for (const tutti_variant& variant :
             std::span(registered.interface->variants, registered.interface->variant_count)) {
            known.emplace_back(variant.name);
        }
    }
    std::vector<std::string> unknown = settings.only_variants;
    std::erase_if(unknown,
                  [&](const std::string& name) { return std::ranges::find(known, name) != known.end(); });
    if (unknown.empty()) {
        return;
    }
    const std::string text = fmt::format("TUTTI_VARIANT names '{}', but this program's variants are: {}",
                                         fmt::join(unknown, "', '"), fmt::join(known, ", "));
    if (unknown.size() == settings.only_variants.size()) {
        throw Error(text);
    }
    notice(text);
}

DeviceWishes devices_in_use(const Settings& settings) {
    DeviceWishes wishes;
    bool needs_cuda = false;
    bool needs_opencl = false;
    for (const Registration& registered : registrations()) {
        const std::vector<std::size_t> permitted = permitted_variants(*registered.interface, settings);
        const auto count = [&](tutti_target target) {
            return static_cast<std::size_t>(std::ranges::count(permitted, target, [&](std::size_t index) {
                return registered.interface->variants[index].target;
            }));
        };
        wishes.cuda = wishes.cuda || count(TUTTI_CUDA) > 0;
        wishes.opencl = wishes.opencl || count(TUTTI_OPENCL) > 0;
        needs_cuda = needs_cuda || count(TUTTI_CUDA) == permitted.size();
        needs_opencl = needs_opencl || count(TUTTI_OPENCL) == permitted.size();
    }
    // StarPU hides from OpenCL any GPU that CUDA drives.
    wishes.cuda = wishes.cuda && (needs_cuda || !needs_opencl);
    return wishes;
}

}  // namespace tutti::runtime
