#!/usr/bin/env bash
# Templates and container-typed parameters on the host. Each instance learns a model of its own.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/generic.sh
source "$applications/lib/generic.sh"

copy_application generic
run "$tutti" compose main.xml -disableCUDA -disableOpenCL --build
check_generic cpu 1
run find "$TUTTI_HOME" -name 'axpy*.json'
[[ $(grep -c float "$log") == 1 && $(grep -c long "$log") == 1 ]] || fail "the instances do not have a file each"
