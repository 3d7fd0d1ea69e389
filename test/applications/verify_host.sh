#!/usr/bin/env bash
# `tutti verify`, over the ranges and on a program's calls, finds each kind of fault and changes no result.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/faults.sh
source "$applications/lib/faults.sh"

copy_faults
run "$tutti" verify main.xml --disable-target cuda,opencl --budget 2
printed "add_plain, add_suspect agree" "number_plain, number_suspect agree"
[[ ! -e $TUTTI_HOME/models ]] || fail "verification stored models"

finds() {
    FAULT=$1 exits_with 1 ./main-train --verify --budget 0.5
    printed "${@:2}"
}
finds differ "add: variant 'add_suspect' differs from 'add_plain': y[5] is " \
    "(1 of 8 elements differ beyond a tolerance of 1e-06), at n=8" "number_plain, number_suspect agree"
finds half "add: variant 'add_suspect' leaves sums[4] unwritten (4 of 8 elements)"
finds accumulate "variant 'add_suspect' reads sums[0] before writing it"
finds after "variant 'add_suspect' writes outside 'y', to y[8], at n=8"
finds before "variant 'add_suspect' writes outside 'sums', to sums[-1]"
finds input "variant 'add_suspect' writes to x[3], which it may only read"
finds sign "number: variant 'number_suspect' differs from 'number_plain': grid[1][2] is -5, not 5"
finds result "the result is 7, not 6"
# The first point does not crash, and on a busy machine a short budget may allow no other.
FAULT=crash exits_with 1 ./main-train --verify --budget 20
printed "add: variant 'add_suspect' crashed (Segmentation fault) at n="
FAULT=round run ./main-train --verify --budget 0.5

# The update in place is applied once for each of the program's calls, and by a variant that is right.
run "$tutti" verify -- ./main --budget -x 'a b'
printed_lines "$right_results" "argument: --budget" "argument: -x" "argument: a b" \
    "add: checked on 3 calls" "number: checked on 1 call"
FAULT=half exits_with 1 "$tutti" verify -- ./main
printed "leaves sums[500] unwritten" "$right_results" "add: checked on 3 calls, with faults"
FAULT=padding exits_with 1 "$tutti" verify -- sh -c './main; true'
printed "variant 'number_suspect' writes outside 'grid', to grid[0][4]"

FAULT=status exits_with 1 "$tutti" verify -- ./main
printed "'./main' ended its process with status 3"
exits_with 1 "$tutti" verify -- true
printed "'true' made no call that could be examined"
exits_with 1 "$tutti" verify -- ./absent
printed "'./absent' cannot be started"
exits_with 2 "$tutti" verify --
exits_with 2 "$tutti" verify main.xml -- ./main
exits_with 2 "$tutti" verify
