#!/usr/bin/env bash
# A variant that crashes, hangs or breaks a promise in training is named, the rest goes on, and programs avoid it.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/faults.sh
source "$applications/lib/faults.sh"

copy_faults
run "$tutti" compose main.xml --disable-target cuda,opencl
run make -j2 all main-train

survives() {
    rm -rf "$TUTTI_HOME/models"
    FAULT=$1 exits_with 1 ./main-train --budget 4 --time-limit 1
    printed "add: variant 'add_suspect' $2" "fastest: add_plain" "fastest: number_"
    FAULT=$1 run ./main
    printed "$right_results" "'add_suspect' runs only where no other variant can"
}
survives hang "hung, or needs a --time-limit above"
survives exit "ended its process with status 0 at n="
survives fail "failed: out of tune, at n="
survives half "leaves sums[4] unwritten"
survives crash "crashed (Segmentation fault) at n="

# A call elsewhere proves nothing, but passing where it failed does.
run "$tutti" train -- ./main
printed "'add_suspect' failed in an earlier training: it crashed"
run ./main
printed "'add_suspect' runs only where no other variant can"
run ./main-train --budget 4
run ./main
not_printed add_suspect

# On a program's own calls, the update in place is applied once, and the winner is remembered.
rm -r "$TUTTI_HOME/models"
run "$tutti" train -- ./main
printed_lines "$right_results" "add: trained on 1 call"
FAULT=differ TUTTI_LEARN=off run ./main
not_printed "$right_results"

rm -r "$TUTTI_HOME/models"
FAULT=crash exits_with 1 "$tutti" train -- ./main </dev/null
printed "variant 'add_suspect' crashed (Segmentation fault) at n=1000" "running './main' again" "$right_results"
FAULT=crash run ./main
echo | FAULT=crash exits_with 1 "$tutti" train -- ./main
printed "is not run again, since its input is a pipe"
TUTTI_LEARN=off exits_with 1 "$tutti" train -- ./main
printed "TUTTI_LEARN is off"
