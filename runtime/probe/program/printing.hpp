// What `tutti probe` prints for people.
#pragma once

#include "probe/description.hpp"

namespace tutti::runtime {

void print_heading(const std::string& part, const Unit& unit);
void print_table(const Table& table);

/// The caches, and the rates that choices are made by, side by side.
void print_summary(const Description& description);

}  // namespace tutti::runtime
