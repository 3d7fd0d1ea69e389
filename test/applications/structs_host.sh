#!/usr/bin/env bash
# Members of structs as operands on the host, composed without Clang, and in training.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/structs.sh
source "$applications/lib/structs.sh"

copy_structs
tutti=$(tutti_without_clang)
export CFLAGS="$CFLAGS -std=c99 -Wpedantic -Wshadow -O2"
run "$tutti" compose main.xml --disable-target cuda --disable-target opencl --build
TELL_PREPARATIONS=1 check_structs_on host
[[ $(grep -c prepared "$log") == 2 ]] || fail "a member's change alone should undo a preparation"
printed_lines "prepared for 1" "prepared for 5"
exits_with 1 ./main null
printed "heat: 'd' is a null pointer"

run make main-train
run ./main-train --budget 1
printed "training cannot make the struct 'd'; give the interface an inputs function"
run "$tutti" models show spmv
printed "a->rows" "a->nonzeros" "density"

# Only the running program can tell that a write would be lost.
sed -i 's/type="Domain\*" accessMode="readwrite"/type="Domain*"/' main.xml
run "$tutti" compose main.xml --disable-target cuda --disable-target opencl --build
exits_with 1 ./main
printed "it wrote to its copy of 'd', which would be lost; declare inout(d)"

sed -i 's/const int\* ends;/int ends[2];/' types.h
exits_with 2 make
printed "a_member_that_is_an_operand_must_be_a_pointer"
