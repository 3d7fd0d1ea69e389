#!/usr/bin/env bash
# Annotated sources, mixed with descriptors, through compose and its makefile.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/mixed.sh
source "$applications/../authoring/lib/mixed.sh"

files=(main.cpp "${annotated[@]}" count.xml described.xml)
run "$tutti" compose "${files[@]}" -o build --verbose=2
printed_lines "  physics::advance(std::size_t n, physics::Body push, physics::Body* bodies)" \
    "      when n >= 3" "  physics::scale(int n, const physics::Body* bodies, physics::real* places)"
not_printed advance_never
run make -C build -j2 all main-train
gives_right_results build/main
run build/main-train --verify --budget 2
printed "physics::advance: " "advance_cpu, advance_threaded agree" "add_up<int>" "physics::halve: "

# The makefile composes again when a pragma changes.
sed -i 's/LEAST_FOR_THREADS 3/LEAST_FOR_THREADS 5/' physics.cpp
run make -C build -j2
TUTTI_VARIANT=advance_threaded exits_with 134 build/main
printed "n >= 5"

run "$tutti" check physics.hpp
run "$tutti" check "${files[@]}" --disable-variants=advance_cpu,shift_unrolled:STEP=2 --disable-target=opencl --verbose
printed_lines "    advance_threaded (openmp)" "    shift_unrolled:STEP=1 (cpu)"
for gone in advance_cpu STEP=2 shift_opencl warning; do
    not_printed "$gone"
done

skip_without_opencl_device
sed -i 's/LEAST_FOR_THREADS 5/LEAST_FOR_THREADS 3/' physics.cpp
run make -C build -j2
gives_right_results_with build/main shift_opencl
