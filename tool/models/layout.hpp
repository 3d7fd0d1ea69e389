// How names, figures and tables look on a terminal.
#pragma once

#include "base/text.hpp"
#include "support/quantities.hpp"

namespace tutti::tool {

using runtime::counted;
using runtime::size_text;
using runtime::time_text;

/// With control characters spelt out, so that a name from a file cannot move the cursor or forge a line.
std::string printable(std::string_view text);

/// Columns line up. A row's last cell may be of any length, and widens no column.
void print_rows(const std::vector<Words>& rows, std::string_view indent);

}  // namespace tutti::tool
