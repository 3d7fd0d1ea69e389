// Takes variants out of a finished plan. Units keep their flags and their names, so what stays is compiled
// exactly as it was trained, and keeps its fingerprint.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// Whether any source holds its name as a string, as it would for a tutti::OnlyVariant.
bool is_asked_for_by_name(const Plan& plan, const Variant& variant);

void drop_variants(Plan& plan, Interface& interface, const Words& labels);

/// Marks the copies of sources that were made for dropped values of tunables. Any other source stays, since
/// the program may need whatever else it defines or does.
void drop_unused_units(Plan& plan);

}  // namespace tutti::tool
