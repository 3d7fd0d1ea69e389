// Runs a trainer, or a program whose calls are examined, as another process. A variant that crashes or hangs
// there is named, and the process is started again without it.
#pragma once

#include "tune/logbook.hpp"

namespace tutti::runtime {

/// `command` is a program, to be found on PATH, and its arguments. Returns the exit status.
int supervise(const std::vector<std::string>& command, const Terms& terms);

}  // namespace tutti::runtime
