#!/usr/bin/env bash
# The kmeans example on the host, its messages, and its benchmark.
# shellcheck source=lib/kmeans.sh
source "$(dirname "$0")/lib/kmeans.sh"
export STARPU_NCUDA=0 STARPU_NOPENCL=0

check_kmeans cpu
STARPU_NCPU=3 check_kmeans openmp

exits_with 2 "$kmeans" 100 many
printed "error: DIMENSIONS must be a whole number from 1 to 4096, not 'many'"
exits_with 2 "$kmeans" 3 2 4
printed 'error: 4 clusters need as many points, and there are 3'

run "$kmeans-bench" --quick
printed 'quick 300 '
