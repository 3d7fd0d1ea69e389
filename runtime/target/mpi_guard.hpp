// An MPI call inside a variant would hang or corrupt a run: ranks may choose different variants, run them on
// threads that MPI does not expect, and repeat them in training. The tool refuses those that it can see. This
// catches the rest, in any file or library, without Tutti being linked to MPI.
#pragma once

namespace tutti::runtime {

/// Sends the loaded modules' calls to a shared MPI library through a check, which ends the process with a
/// message if a variant makes one. It does nothing in a program without MPI.
void guard_mpi_calls();

}  // namespace tutti::runtime
