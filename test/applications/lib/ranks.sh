# shellcheck shell=bash
# Sourced after common.sh and mpi.sh by the tests of containers with homes. Gives them `job N COMMAND...`, or skips them.
# shellcheck disable=SC2154 # common.sh sets it
library=$(dirname "$tutti")/../lib
[[ -f $library/libtutti-mpi.so ]] || skip "Tutti was built without MPI"
export STARPU_NCUDA=0 STARPU_NOPENCL=0 OMP_WAIT_POLICY=passive
# By default mpirun gives the other ranks of a failed job a second to end by themselves, twice.
export OMPI_MCA_odls_base_sigkill_timeout=0
ulimit -c 0

# A job that hangs ends with a status that no test expects.
job() {
    on_ranks "$1" timeout --foreground --signal=USR2 100 "${@:2}"
}
