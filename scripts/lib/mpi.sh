# shellcheck shell=bash
# For the tests and benchmarks that use Open MPI.

# Keeps programs, with or without mpirun, to shared memory and the loopback interface of this machine.
keep_mpi_local() {
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader \
        OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_ess_singleton_isolated=1
}

# Runs a command on $1 ranks, each of which may use every core.
on_ranks() (
    keep_mpi_local
    exec mpirun --oversubscribe --bind-to none -n "$@"
)
