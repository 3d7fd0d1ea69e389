#!/usr/bin/env bash
# Nested requirements, constraints, tunables and results on the host, and the original's flags.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/model.sh
source "$applications/lib/model.sh"

copy_model
exits_with 1 "$tutti" compose "$sources/main.xml" -disableOpenCL
printed "cannot find 'middle.xml'" "-I"

run compose_model -disableCUDA -disableOpenCL --build
not_printed warning
TUTTI_VARIANT=step_cpu:BLOCK=64,greet_first run ./main 1
printed_lines "nested: -111 211" "stepped: 65" "volume: 24.25, cells: 5 5 0" "greeted: 1" "carried on"
only_picked "1009 2010 3100"
grep -rq effort "$TUTTI_HOME" || fail "no model knows the feature"

TUTTI_VARIANT=step_cpu:BLOCK=128,greet_second exits_with 1 ./main 0
printed_lines "stepped: 129" "greeted: 2"
printed stranded "n > 0"
not_printed "carried on"
for excluded in step_cpu:BLOCK=96 pick_many_gpus pick_many_cores pick_future_library; do
    TUTTI_VARIANT=$excluded exits_with 1 ./main
    printed "$excluded"
done

run compose_model -disableCUDA -DISABLEopencl -disableImpls=Greet_First,pick_huge -disableXMLFiles=never.xml -useHistoryModels -v=1
printed outer middle inner
run grep -ohE '"(greet|pick)_[a-z_]+"' tutti-glue/tutti-tables.c
[[ $(sort -u "$log" | xargs) == "greet_second pick_large pick_small" ]] || fail "other variants are left"
run compose_model -disableCUDA -disableOpenCL -wrapperFilesExt=.HPP -o elsewhere
[[ -f elsewhere/peppher.hpp && -f elsewhere/pick_wrapper.hpp ]] || fail "the headers have another extension"
exits_with 1 compose_model -disableCUDA -disableOpenCL -disableCPU
printed "no variant"

sed -i 's|name="inner_cpu"|& requires="outer"|' "$repository/inner.xml"
exits_with 1 compose_model -disableCUDA -disableOpenCL
printed cycle outer middle inner
