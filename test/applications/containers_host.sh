#!/usr/bin/env bash
# Containers, spans and structs as arguments; extents that read them; a prepare function in its own source.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/containers.sh
source "$applications/lib/containers.sh"

copy_application containers
rm rowsum/cuda.xml
run "$tutti" compose main.xml --build
check_sums rowsum_prepared
# Once for the first two calls, and again each time that the offsets differ.
[[ $(grep -c "measuring rows" "$log") == 3 ]] || fail "prepare did not run three times"
