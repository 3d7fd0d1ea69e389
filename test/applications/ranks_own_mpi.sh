#!/usr/bin/env bash
# Containers with homes, in a program that has an MPI of its own.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/mpi.sh
source "$applications/lib/mpi.sh"
# shellcheck source=lib/ranks.sh
source "$applications/lib/ranks.sh"

command -v mpicxx >/dev/null || skip "there is no mpicxx"
copy_application ranks
run "$tutti" compose own_mpi.xml components.xml --disable-target cuda
run make

run ./main plain
printed_lines 'rank 0 of 1 goes on alone: 2'
run job 3 ./main plain
printed_lines "rank "{0,1,2}" of 3 goes on alone: 2"
run job 2 ./main static
printed_lines "rank "{0,1}" of 2 goes on alone: 2"
printed 'a failed send ends the job'

exits_with 1 job 2 ./main early
printed 'the ranks disagree' "rank 1 has come to the program's end" 'rank 0 calls digest'
exits_with 1 job 2 ./main refused
printed 'tutti: error: MPI fails: '
exits_with 3 job 2 ./main exit
exits_with 134 job 2 ./main funneled
printed 'start MPI with MPI_Init_thread and MPI_THREAD_MULTIPLE'
exits_with 134 job 2 ./main too_soon
printed 'it can use ranks only between its MPI_Init_thread and MPI_Finalize'
