# shellcheck shell=bash
# Chooses and runs the benchmarks, from a build tree or a bundle. Needs common.sh.
# shellcheck source=oracle.sh
source "$(dirname "${BASH_SOURCE[0]}")/oracle.sh"

bench_parts=

# shellcheck disable=SC2034 # for the scripts' --help
readonly bench_help="  --only PART[,PART...]    of choice: trained, sampling, untrained, tiny, peers, and only if named, opencl;
                           of overheads: calls, openmp, memory, ode, hotspot, compose
For the benchmarks of choice:
$oracle_help"

# Whether any of the named parts is to run.
wants() {
    local part
    for part in "$@"; do
        [[ -n $bench_parts && $bench_parts, != *,$part,* ]] || return 0
    done
    return 1
}

print_hardware() {
    echo "CPU: $(sed -n 's/^model name[^:]*: //p' /proc/cpuinfo | sed -n 1p), $(nproc) cores"
    if has_nvidia_gpu; then
        nvidia-smi --query-gpu=name,memory.total,driver_version --format=csv,noheader | sed 's/^/GPU: /'
    fi
}

# Each part has a process of its own, so that none inherits another's memory, threads or failure.
run_overheads() (
    local part status=0
    home=$(mktemp -d)
    trap 'rm -rf "$home"' EXIT
    unset TUTTI_VARIANT TUTTI_LEARN STARPU_SCHED
    for part in calls openmp memory ode; do
        if wants "$part"; then
            SECONDS=0
            env TUTTI_HOME="$home" STARPU_HOME="$home" "$1/apps/overheads/overheads" "$part" || status=1
            echo "($part took $SECONDS s)"
        fi
    done
    if wants hotspot && [[ -x $1/apps/hotspot/hotspot-bench ]]; then
        if has_nvidia_gpu; then
            timed training env TUTTI_HOME="$home" "$1/apps/hotspot/heat-trainer" --budget 10
        fi
        timed hotspot env TUTTI_HOME="$home" "$1/apps/hotspot/hotspot-bench" || status=1
    fi
    exit "$status"
)

# $1 is the build tree or bundle.
run_benchmarks() {
    print_hardware
    if wants trained sampling untrained tiny peers opencl; then
        run_oracle "$1"
    fi
    if wants compose; then
        bash "$(dirname "${BASH_SOURCE[0]}")/../../bench/compose/run.sh" "$1/bin/tutti"
    fi
    run_overheads "$1"
}
