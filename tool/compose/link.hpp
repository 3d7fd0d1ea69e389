// Which compiler links the units, and with what.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// With none named, make's $(FC).
Words fortran_compiler_of(const Source& source, const Code& code);

Link link_of(const Plan& plan, Diagnostics& diagnostics);

}  // namespace tutti::tool
