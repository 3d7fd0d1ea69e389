#!/usr/bin/env bash
# A program's own OpenMP is as it left it, and its limits are obeyed.
source "$(dirname "$0")/lib/common.sh"
source "$(dirname "$0")/lib/processors.sh"

on_two() {
    taskset -c "$first,$second" "$@"
}

copy_application own_openmp
run "$tutti" compose main.xml --build

STARPU_NCPU=4 run on_two ./main settings
printed_lines "3 threads on 2 processors" "threads 3, dynamic 1, levels 2, guided 1 by 9"
STARPU_NCPU=1 run on_two ./main settings
printed_lines "1 threads on 2 processors" "threads 3, dynamic 1, levels 2, guided 1 by 9"

run on_two ./main parallel
printed_lines "40 calls ran 40 threads and counted 40" "2 threads on 2 processors"

run taskset -c "$second" ./main affinity
printed_lines "1 threads on 1 processors" "0 threads moved; the process may use 1 processors"
OMP_PROC_BIND=true run on_two ./main affinity
printed_lines "2 threads on 2 processors" "0 threads moved; the process may use 2 processors"
OMP_PROC_BIND=true OMP_PLACES="{$second}" run ./main affinity
printed_lines "1 threads on 1 processors" "0 threads moved; the process may use 1 processors"

# Threads that the program has pinned itself survive narrower teams, and tasks.
for threads in 2 4; do
    OMP_NUM_THREADS=$threads run on_two ./main pins
    printed_lines "2 threads on 2 processors" "0 threads moved; the process may use 2 processors"
done
for binding in false true; do
    OMP_PROC_BIND=$binding run on_two ./main thread
    printed_lines "2 threads on 2 processors" "the caller stays on 1"
done

# With one thread allowed, a variant that takes more is still modelled with the cores that it has.
for way in clause:6 function:7; do
    rm -rf "$TUTTI_HOME/models"
    OMP_NUM_THREADS=1 run on_two ./main "${way%:*}"
    printed_lines "${way#*:} threads on 2 processors"
    printed "variant 'team_openmp' runs ${way#*:} threads of its own choosing, where it was given 1 of 2 cores"
    (($(grep -c note: "$log") == 1)) || fail "the note is repeated"
    run grep -rhoE '"threads": ?[0-9]+' "$TUTTI_HOME"/models/*/team
    [[ $(tr -dc '0-9\n' <"$log" | sort -u) == 2 ]] || fail "its times are not those of two cores alone"
done

run make MORE=-DTHREADPRIVATE
for threads in 2 4; do
    OMP_NUM_THREADS=$threads run on_two ./main private
    printed_lines "2 threads on 2 processors" "0 values lost"
done
