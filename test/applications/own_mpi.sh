#!/usr/bin/env bash
# Under a program's own MPI, ranks divide the cores and the devices, and share the store.
source "$(dirname "$0")/lib/common.sh"
source "$(dirname "$0")/lib/mpi.sh"
source "$(dirname "$0")/lib/processors.sh"

command -v mpicc >/dev/null || skip "there is no mpicc"
taskset -cp "$first,$second" $$
copy_application own_mpi
run "$tutti" compose main.xml
opencl_left_out=$(grep -c "leaving out.*device_opencl" "$log" || true)
run make

export TUTTI_LEARN=off
run ./main without
printed_lines "rank 0: 2 threads on 2 from $first; the caller has 2" "MPI has started: 0"

run on_ranks 2 ./main cores
printed_lines "rank 0: 1 threads on 1 from $first; the caller has 2" \
    "rank 1: 1 threads on 1 from $second; the caller has 2" "sum 3"
# Ranks that are bound already, here by a script, keep what they were given.
# shellcheck disable=SC2016 # for the inner shell
run on_ranks 2 bash -c 'taskset -c "${@:2-OMPI_COMM_WORLD_RANK:1}" ./main cores; true' _ "$first" "$second"
printed_lines "rank 0: 1 threads on 1 from $second; the caller has 1" "rank 1: 1 threads on 1 from $first; the caller has 1"
run on_ranks 3 ./main cores
printed_lines "rank 2: 1 threads on 2 from $first; the caller has 2" "sum 6"

SLURM_LOCALID=1 SLURM_NODEID=2 SLURM_STEP_TASKS_PER_NODE='1(x2),2' run ./main without
printed "1 threads on 1 from $second"
SLURM_LOCALID=0 SLURM_NODEID=1 SLURM_STEP_TASKS_PER_NODE='1(x2),2' run ./main without
printed "2 threads on 2"
SLURM_LOCALID=0 SLURM_TASKS_PER_NODE=2 run ./main without
printed "2 threads on 2"
MPI_LOCALRANKID=0 MPI_LOCALNRANKS=2 run ./main without
printed "1 threads on 1 from $first"

# Each rank has a thread count of its own, and all three models end up in one file.
TUTTI_LEARN=on STARPU_NCPU=3 OMP_NUM_THREADS=4 run on_ranks 3 ./main learn
run grep -rhoE '"threads": ?[0-9]+' "$TUTTI_HOME"/models/*/cores
[[ $(tr -dc '0-9\n' <"$log" | sort | xargs) == "1 2 3" ]] || fail "a rank's samples are missing"

run on_ranks 1 ./main guard
printed_lines "0 additions lost, and the pointer gives 42"
for binding in now lazy; do
    rm main
    run make LDFLAGS="-Wl,-z,$binding"
    exits_with 1 on_ranks 2 ./main inside
    printed "variant 'total_cpu' calls MPI_Allreduce, but ranks may run different variants"
done

if ((opencl_left_out == 0)) && grep -qs pocl /etc/OpenCL/vendors/*.icd; then
    export POCL_DEVICES="pthread pthread" STARPU_OPENCL_ON_CPUS=1 TUTTI_VARIANT=device_opencl
    OCL_ICD_VENDORS=$(grep -l pocl /etc/OpenCL/vendors/*.icd) run on_ranks 3 ./main device
    printed_lines "rank 0: device 0" "rank 1: device 1" "rank 2: device 0"
fi
