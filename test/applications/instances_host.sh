#!/usr/bin/env bash
# A template with tunables, compiled apart from its callers for the instances that are listed.
source "$(dirname "$0")/lib/common.sh"

copy_application instances
run "$tutti" compose main.xml -disableCUDA --build
TUTTI_VARIANT=raise_by_cpu:STEP=1 run ./main
printed_lines "raised: 4.5 9"
TUTTI_VARIANT=raise_by_cpu:STEP=2 run ./main
printed_lines "raised: 8.5 17"
