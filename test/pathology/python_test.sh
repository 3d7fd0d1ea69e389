#!/usr/bin/env bash
# usage: python_test.sh PATH/TO/tutti PROGRAM SCRIPT CASE
here=$(realpath "$(dirname "$0")")
# shellcheck source=../applications/lib/common.sh
source "$here/../applications/lib/common.sh"
# shellcheck source=../../scripts/lib/mpi.sh
source "$here/../../scripts/lib/mpi.sh"
keep_mpi_local

# The system's, for which its packages are installed.
python=/usr/bin/python3
"$python" -c 'import skimage' || skip "scikit-image is not installed"
export PROGRAM=$2 TUTTI_DATA=${TUTTI_DATA:-$here/../../../shared/data} OMP_WAIT_POLICY=passive
run "$python" -B "$here/$3" "$4"
! grep -q '^OK (skipped' "$log" || exit 77
