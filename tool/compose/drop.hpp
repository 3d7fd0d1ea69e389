// Takes variants out of a finished plan. Units keep their flags and their names, so what stays is compiled
// exactly as it was trained, and keeps its fingerprint.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// Whether the program's sources hold its name as a string, as they would for a tutti::OnlyVariant.
bool is_asked_for_by_name(const Plan& plan, const Variant& variant);

void drop_variants(Plan& plan, Interface& interface, const Words& labels);

/// Marks the units that only dropped variants needed.
void drop_unused_units(Plan& plan);

}  // namespace tutti::tool
