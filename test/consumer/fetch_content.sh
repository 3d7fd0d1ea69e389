#!/usr/bin/env bash
# It builds all of Tutti once more.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/project.sh
source "$applications/../consumer/lib/project.sh"
[[ -n ${TUTTI_SLOW_TESTS:-} ]] || skip "it is slow; run scripts/test --slow"

mkdir "$work/tutti"
cp -R "$applications"/../../{CMakeLists.txt,cmake,descriptors,runtime,tool} "$work/tutti"
git -C "$work/tutti" init --quiet --initial-branch=main
git -C "$work/tutti" add .
git -C "$work/tutti" -c user.name=test -c user.email= commit --quiet --message=Tutti

starpu=$(sed -n 's/^CMAKE_PREFIX_PATH:[A-Z]*=//p' "$built/CMakeCache.txt")
builds_and_runs -G Ninja "-DTUTTI_URL=file://$work/tutti" "-DCMAKE_PREFIX_PATH=$starpu"
uses_runtime_of "$PWD/build/_deps/tutti-build"
run cmake --build build --target kernels-train
printed "saxpy: "
