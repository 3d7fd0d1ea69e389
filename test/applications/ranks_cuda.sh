#!/usr/bin/env bash
# Containers with homes give the one-rank result when ranks share a GPU, also through CUDA views.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/mpi.sh
source "$applications/lib/mpi.sh"
# shellcheck source=lib/ranks.sh
source "$applications/lib/ranks.sh"

copy_application ranks
run "$tutti" compose main.xml components.xml --disable-target opencl
skip_without_variant axpy_cuda
run make -j2
skip_without_gpu

export STARPU_NCUDA=1
for ranks in 1 2 3; do
    run job "$ranks" ./main cuda 600
    printed "rank $((ranks - 1)) of $ranks is done"
done
