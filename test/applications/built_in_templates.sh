#!/usr/bin/env bash
# Each instance of a template has built-in models of its own.
source "$(dirname "$0")/lib/common.sh"

copy_application instances
run "$tutti" compose main.xml -disableCUDA --build
for step in 1 2; do
    TUTTI_VARIANT=raise_by_cpu:STEP=$step run ./main
done

# Arguments: a type, a value of the tunable, and its seconds.
set_time() {
    sed -i -E "s/\"cold\":true,//; s/\"seconds\":\[[^]]*\]/\"seconds\":[$3,$3,$3]/" \
        "$TUTTI_HOME"/models/*/raise_by_"$1"*/*STEP_"$2"-*.json
}

set_time float 1 9
set_time float 2 1
set_time long 1 1
set_time long 2 9
run "$tutti" compose main.xml -disableCUDA --models "$TUTTI_HOME" --drop-losers --build
printed "every variant stays"
TUTTI_HOME=$work/elsewhere TUTTI_LEARN=off run ./main
printed_lines "raised: 8.5 9"

set_time long 1 99
run "$tutti" compose main.xml -disableCUDA --models "$TUTTI_HOME" --drop-losers --build
printed "leaving out raise_by_cpu:STEP=1: never the fastest"
TUTTI_HOME=$work/elsewhere run ./main
printed_lines "raised: 8.5 17"
