#!/usr/bin/env bash
# The cg example on a real stiffness matrix, by Tutti's own choice.
# shellcheck source=lib/cg.sh
source "$(dirname "$0")/lib/cg.sh"
export OMP_WAIT_POLICY=passive

check_bcsstk13 1 2 3
