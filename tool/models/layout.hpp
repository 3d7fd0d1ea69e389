// How names, figures and tables look on a terminal.
#pragma once

#include "base/text.hpp"

namespace tutti::tool {

/// With control characters spelt out, so that a name from a file cannot move the cursor or forge a line.
std::string printable(std::string_view text);

/// Such as "1 point" and "2 points".
std::string counted(std::size_t count, std::string_view noun);

std::string time_text(double seconds);
std::string size_text(double size);

/// Columns line up. A row's last cell may be of any length, and widens no column.
void print_rows(const std::vector<Words>& rows, std::string_view indent);

}  // namespace tutti::tool
