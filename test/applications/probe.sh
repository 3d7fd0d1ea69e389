#!/usr/bin/env bash
# `tutti probe` describes this machine, and outlives a driver that fails.
source "$(dirname "$0")/lib/common.sh"

exits_with 2 "$tutti" probe --only speed
printed arithmetic scalability
exits_with 1 "$tutti" probe --only cpu,bus
printed "nothing of what was asked for could be measured"
[[ ! -e $TUTTI_HOME/platforms ]] || fail "a failed probe wrote something"

# This driver crashes when it is loaded.
mkdir vendors
echo '#include <stdlib.h>
__attribute__((constructor)) static void load(void) { abort(); }' >driver.c
run cc -shared -fPIC driver.c -o driver.so
echo "$PWD/driver.so" >vendors/driver.icd
unset OCL_ICD_FILENAMES
export OCL_ICD_VENDORS=$PWD/vendors/ CUDA_VISIBLE_DEVICES=
"$tutti" probe --json >here.json 2>"$log"
cat "$log"
printed "there is no CUDA device"
grep -q "built without OpenCL" "$log" || printed "OpenCL's driver did not list its devices: it crashed"
cmp here.json "$TUTTI_HOME"/platforms/*.json
for member in '"cores": [1-9]' '"caches": \[' '"triad_gb_s": [0-9]' '"devices": \[\]'; do
    grep -q "$member" here.json || fail "the description lacks $member"
done

copy_application small
run "$tutti" compose main.xml --platform here.json --build
run env -u OCL_ICD_VENDORS ./main
printed_lines "y = 13 26"

# A part is added to what is stored.
run "$tutti" probe --only Sharing
printed "[1/" "== cpu: " "memory, GB/s" "Stored in $TUTTI_HOME/platforms/"
grep -q '"group": "sharing"' "$TUTTI_HOME"/platforms/*.json || fail "the group was not stored"

sed -i 's/"format": 1/"format": 99/' "$TUTTI_HOME"/platforms/*.json
exits_with 1 "$tutti" probe --only sharing
printed "a newer Tutti wrote it"
grep -q '"format": 99' "$TUTTI_HOME"/platforms/*.json || fail "a newer file was replaced"
