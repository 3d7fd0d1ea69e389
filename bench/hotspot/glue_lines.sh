#!/usr/bin/env bash
# usage: glue_lines.sh PATH/TO/tutti
# Counts the lines that take the plain hotspot program to Tutti, and those that take it to StarPU.
set -euo pipefail
tutti=$(realpath "${1:?usage: $0 PATH/TO/tutti}")
cd "$(dirname "$0")/../../examples/hotspot"

code_in() {
    cat "$@" | grep -cvE '^\s*(/\*.*\*/|//.*)?$'
}

pragmas=$(cat step.* | grep -c '^#pragma tutti')
region=$("$tutti" rewrite simulate.c | awk '/^\+[^+]/ { ++lines } /^-[^-]/ { --lines } END { print lines }')
# Each has a file that launches the kernel, and StarPU's also replaces the loop. Neither counts as glue.
starpu=$(($(code_in ../../bench/hotspot/by_starpu.{c,cu}) - $(code_in simulate.c step.cu) + $(grep -c '^#pragma tutti' step.cu)))
echo "Tutti $((pragmas + region)) ($pragmas of pragmas, $region from tutti rewrite), StarPU $starpu"
