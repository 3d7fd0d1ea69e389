#include "probe/program/keeping.hpp"

#include <algorithm>
#include <list>

#include "probe/description_file.hpp"
#include "support/files.hpp"

namespace tutti::runtime {
namespace {

/// Devices of one kind keep their order.
void group_by_kind(std::vector<Device>& devices) {
    std::list<Device> sorted(devices.begin(), devices.end());
    sorted.sort([](const Device& one, const Device& other) { return one.kind < other.kind; });
    devices.assign(sorted.begin(), sorted.end());
}

void fill_from(Unit& unit, Unit earlier) {
    if (!unit.tables.empty()) {
        earlier.faults.clear();
    }
    absorb(earlier, unit);
    earlier.name = unit.name;
    unit = std::move(earlier);
}

}  // namespace

Description with_earlier(const Survey& survey, const Description& earlier) {
    Description merged = survey.description;
    fill_from(merged.cpu, earlier.cpu);
    for (std::size_t level = 0; level < std::min(merged.cpu.caches.size(), earlier.cpu.caches.size());
         ++level) {
        merged.cpu.caches[level].insert(earlier.cpu.caches[level].begin(), earlier.cpu.caches[level].end());
    }
    std::vector<Device> unmatched = earlier.devices;
    for (Device& device : merged.devices) {
        if (const auto same = std::ranges::find(unmatched, device.title(), &Device::title);
            same != unmatched.end()) {
            fill_from(device, *same);
            unmatched.erase(same);
        }
    }
    // A driver that fails today says nothing of its devices.
    for (const std::string& kind : survey.unlisted_kinds) {
        std::ranges::copy_if(unmatched, std::back_inserter(merged.devices),
                             [&](const Device& device) { return device.kind == kind; });
    }
    group_by_kind(merged.devices);
    return merged;
}

Description with_absent_devices(Description description, const Description& earlier) {
    const std::vector<Device> present = description.devices;
    std::ranges::copy_if(earlier.devices, std::back_inserter(description.devices), [&](const Device& device) {
        return std::ranges::count(present, device.title(), &Device::title) == 0;
    });
    group_by_kind(description.devices);
    return description;
}

void keep(Survey& survey, const std::filesystem::path& file) {
    const LockedFolder folder(file.parent_path());
    Description earlier;
    try {
        if (const std::optional<std::string> text = read_file(file)) {
            earlier = parse_description(*text);
        }
    } catch (const Damaged&) {  // NOLINT(bugprone-empty-catch): the new description replaces it
    }
    survey.description = with_earlier(survey, earlier);
    folder.replace(file.filename(), render(with_absent_devices(survey.description, earlier)));
}

}  // namespace tutti::runtime
