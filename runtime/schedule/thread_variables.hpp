// What a thread of an OpenMP pool would lose if it were ended: the values of `threadprivate` variables. They
// are thread-local storage of the program, or of a library that uses OpenMP.
#pragma once

namespace tutti::runtime {

bool program_has_thread_variables();

/// Whether any of them differs, on this thread, from what a new thread starts with.
bool this_thread_has_set_variables();

}  // namespace tutti::runtime
