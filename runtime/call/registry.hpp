// The interfaces linked into the program. They, and their counts, outlive any start and stop of the runtime.
#pragma once

#include <deque>

#include <string_view>
#include <vector>

#include "call/shortcuts.hpp"
#include "machine/machine.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

class Component;

struct Registration {
    explicit Registration(const tutti_interface& table)
        : interface(&table), calls_by_variant(table.variant_count), shortcuts(table.variant_count) {}

    const tutti_interface* interface;
    Component* component = nullptr;               ///< the running engine's
    std::vector<std::uint64_t> calls_by_variant;  ///< through the engine
    std::uint64_t inline_calls = 0;
    Shortcuts shortcuts;
};

/// Null if it has none yet. Needs no lock.
inline Registration* find_registration(const tutti_interface& interface) {
    return static_cast<Registration*>(std::atomic_ref(*interface.state).load(std::memory_order_acquire));
}

// All the rest need the monitor's lock.
std::deque<Registration>& registrations();
Registration& registration_of(const tutti_interface& interface);

std::string title_of(const tutti_interface& interface);

/// A function's name stands for the variants of all its tunables' values.
bool is_named(const tutti_variant& variant, std::string_view name);
bool has_variant(const tutti_interface& interface, std::string_view name);

/// The variants of this interface that TUTTI_VARIANT leaves in play.
std::vector<std::size_t> permitted_variants(const tutti_interface& interface, const Settings& settings);

/// Throws if TUTTI_VARIANT names nothing in the program, since it would then measure something else.
void check_variant_names(const Settings& settings);

DeviceWishes devices_in_use(const Settings& settings);

}  // namespace tutti::runtime
