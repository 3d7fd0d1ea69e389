# shellcheck shell=bash
# Sourced after common.sh by a test that uses MPI. Gives it `on_ranks N COMMAND...`, or skips it.
# shellcheck source=../../../scripts/lib/mpi.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../scripts/lib/mpi.sh"

[[ $(mpirun --version 2>/dev/null) == *'Open MPI'* ]] || skip "Open MPI is not installed"
keep_mpi_local
