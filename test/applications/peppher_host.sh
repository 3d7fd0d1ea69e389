#!/usr/bin/env bash
# A program in the original's style: its types precede peppher.h, which two of its files include.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/peppher.sh
source "$applications/lib/peppher.sh"

copy_application peppher
run "$tutti" compose main.xml
not_printed warning
run make -j2
check_scale scale_cpu 1
check_scale scale_omp 2
