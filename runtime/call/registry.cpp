#include "call/registry.hpp"

#include <fmt/format.h>

#include <numeric>

#include "call/own_tables.hpp"
#include "support/notice.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {

std::deque<Registration>& registrations() {
    static auto* const all = new std::deque<Registration>;
    return *all;
}

Registration& registration_of(const tutti_interface& interface) {
    if (*interface.state == nullptr) {
        std::atomic_ref(*interface.state)
            .store(&registrations().emplace_back(interface), std::memory_order_release);
    }
    return *static_cast<Registration*>(*interface.state);
}

std::string title_of(const tutti_interface& interface) {
    return interface.instance != nullptr ? fmt::format("{}<{}>", interface.name, interface.instance)
                                         : interface.name;
}

bool is_named(const tutti_variant& variant, std::string_view name) {
    const std::string_view whole = variant.name;
    return whole.starts_with(name) && (whole.size() == name.size() || whole[name.size()] == ':');
}

bool has_variant(const tutti_interface& interface, std::string_view name) {
    return std::ranges::any_of(std::span(interface.variants, interface.variant_count),
                               [&](const tutti_variant& variant) { return is_named(variant, name); });
}

std::vector<std::size_t> permitted_variants(const tutti_interface& interface, const Settings& settings) {
    std::vector<std::size_t> permitted(interface.variant_count);
    std::iota(permitted.begin(), permitted.end(), 0);
    const auto only = std::ranges::find_if(
        settings.only_variants, [&](const std::string& name) { return has_variant(interface, name); });
    if (only != settings.only_variants.end()) {
        std::erase_if(permitted,
                      [&](std::size_t index) { return !is_named(interface.variants[index], *only); });
    }
    return permitted;
}

void check_variant_names(const Settings& settings) {
    std::vector<std::string> unknown = settings.only_variants;
    std::erase_if(unknown, [&](const std::string& name) {
        return std::ranges::any_of(
            registrations(), [&](const Registration& one) { return has_variant(*one.interface, name); });
    });
    if (unknown.empty()) {
        return;
    }
    std::vector<std::string_view> known;
    for (const Registration& registered : registrations()) {
        for (const tutti_variant& variant :
             std::span(registered.interface->variants, registered.interface->variant_count)) {
            if (!is_own(*registered.interface) && std::ranges::find(known, variant.name) == known.end()) {
                known.emplace_back(variant.name);
            }
        }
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
        if (is_own(*registered.interface)) {
            continue;
        }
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
