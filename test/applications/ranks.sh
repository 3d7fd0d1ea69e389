#!/usr/bin/env bash
# Containers with homes give the one-rank result on any number of ranks, and a fault on one ends the job.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/mpi.sh
source "$applications/lib/mpi.sh"
# shellcheck source=lib/ranks.sh
source "$applications/lib/ranks.sh"

copy_application ranks
run "$tutti" compose main.xml components.xml --disable-target cuda
opencl_left_out=$(grep -c "leaving out.*axpy_opencl" "$log" || true)
run make

run job 2 ./main local
printed 'MPI is loaded: 0'
not_printed 'MPI is loaded: 1'
run ./main host 300
printed_lines 'rank 0 of 1 is done; MPI is loaded: 0'
for ranks in 2 3; do
    run job "$ranks" ./main host 600
    printed_lines "rank "{0,$((ranks - 1))}" of $ranks is done; MPI is loaded: 1"
done

# This is all that a build without MPI lacks.
mkdir without_mpi
cp "$library"/libtutti.so.* without_mpi
LD_PRELOAD=$(echo without_mpi/libtutti.so.*) LD_LIBRARY_PATH=$library run job 2 ./main none
printed 'note: this Tutti was built without MPI' 'rank 0 of 1 is done; MPI is loaded: 0' 'the result is 1'

# Fault $2 on $1 ranks ends the job with message $3, before any rank has a result.
ends_job() {
    exits_with 1 job "$1" ./main "$2"
    printed "${@:3}"
    not_printed 'the result is'
}
ends_job 3 throw "tutti: error: rank 2: add: variant 'add_cpu'" 'out of luck'
ends_job 2 exit "tutti: error: rank 1: variant 'add_cpu' ends the program"
ends_job 2 nested 'tutti: error: rank 1: ' 'a variant runs on one rank'
ends_job 2 no_variant 'tutti: error: rank 1: add: ' 'n != 13'
ends_job 2 extent 'the ranks disagree on collective step 5' 'calls add with other containers, extents or ranks'
ends_job 2 stride 'the ranks disagree on collective step 5' 'calls copy_column with other containers, extents or ranks'
ends_job 3 order 'the ranks disagree on collective step 5' 'rank 2 calls fetch_to_all()' 'calls add'
ends_job 3 early 'the ranks disagree on collective step 5' "rank 2 has come to the program's end"
ends_job 2 idle 'the ranks disagree on collective step 1' "rank 1 has come to the program's end"
exits_with 134 job 2 ./main uncaught
printed 'rank 1 reads elements that live on rank 0'

if ((opencl_left_out == 0)) && grep -qs pocl /etc/OpenCL/vendors/*.icd; then
    OCL_ICD_VENDORS=$(grep -l pocl /etc/OpenCL/vendors/*.icd)
    export OCL_ICD_VENDORS STARPU_OPENCL_ON_CPUS=1 STARPU_NOPENCL=1
    for ranks in 1 2 3; do
        run job "$ranks" ./main opencl 300
        printed "rank $((ranks - 1)) of $ranks is done"
    done
fi
