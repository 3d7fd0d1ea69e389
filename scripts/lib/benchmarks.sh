# shellcheck shell=bash
# Chooses and runs the benchmarks, from a build tree or a bundle. Needs common.sh.
# shellcheck source=bench_options.sh
source "$(dirname "${BASH_SOURCE[0]}")/bench_options.sh"
# shellcheck source=oracle.sh
source "$(dirname "${BASH_SOURCE[0]}")/oracle.sh"
# shellcheck source=mpi.sh
source "$(dirname "${BASH_SOURCE[0]}")/mpi.sh"
# shellcheck source=pipeline.sh
source "$(dirname "${BASH_SOURCE[0]}")/pipeline.sh"

timed() {
    local start=$SECONDS
    "${@:2}" || return
    echo "($1 took $((SECONDS - start)) s)"
}

# For a subshell: makes the folder `scratch`, which goes with it, and takes the store of --home or else an empty one.
begin_part() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/trained"
    # shellcheck disable=SC2031 # each part has a store of its own
    export TUTTI_HOME=${bench_home:-$scratch/trained}
    unset TUTTI_VARIANT TUTTI_LEARN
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
    bench_home='' begin_part
    unset STARPU_SCHED
    for part in calls openmp memory observing ode; do
        if wants "$part"; then
            SECONDS=0
            STARPU_HOME=$scratch "$1/apps/overheads/overheads" "$part" || status=1
            echo "($part took $SECONDS s)"
        fi
    done
    if wants hotspot && [[ -x $1/apps/hotspot/hotspot-bench ]]; then
        if has_nvidia_gpu; then
            timed training "$1/apps/hotspot/heat-trainer" --budget 10
        fi
        timed hotspot "$1/apps/hotspot/hotspot-bench" || status=1
    fi
    exit "$status"
)

# Trains for $2 seconds, unless there is a --budget, or nothing will be timed. $1 is the trainer.
train_port() {
    if [[ $bench_budget != 0 ]] && { has_nvidia_gpu || [[ -n $port_size ]]; }; then
        timed training "$1" --budget "${bench_budget:-$2}"
    fi
}

run_ports() (
    local apps=$1/apps matrix options=(${port_size:+--size "$port_size"}) status=0
    begin_part
    if wants kmeans && [[ -x $apps/kmeans/kmeans-bench ]]; then
        train_port "$apps/kmeans/assignment-trainer" 8
        timed kmeans "$apps/kmeans/kmeans-bench" "${options[@]}" || status=1
    fi
    if wants cg && [[ -x $apps/cg/cg-bench ]]; then
        for matrix in "${bench_matrices[@]}"; do
            [[ $matrix != */bcsstk13.mtx ]] || options+=(--matrix "$matrix")
        done
        keep_mpi_local
        train_port "$apps/cg/cg-steps-trainer" 15
        timed cg "$apps/cg/cg-bench" "${options[@]}" || status=1
        if has_nvidia_gpu && [[ ${port_size:-middle} == middle ]]; then
            timed 'cg on 2 ranks' on_ranks 2 "$apps/cg/cg-bench" --size middle || status=1
        fi
    fi
    exit "$status"
)

# Each workload is trained and timed in processes of its own, so that none inherits another's failure.
run_split() (
    local apps=$1/apps listed line workload interface trainer status=0
    local bench=$apps/split/split-bench
    begin_part
    listed=$("$bench" --list "${split_options[@]}" "${bench_matrices[@]}") || exit
    for line in ${listed// /:}; do
        workload=${line%:*} interface=${line#*:} trainer=$apps/split/split-kernels-trainer
        [[ $workload != rays ]] || trainer=$apps/rays/tracing-trainer
        if [[ $bench_budget != 0 ]]; then
            timed training "$trainer" --only "$interface" --budget "${bench_budget:-6}" || status=1
        fi
        timed "$workload" "$bench" --workload "$workload" "${bench_matrices[@]}" || status=1
    done
    exit "$status"
)

# $1 is the build tree or bundle.
run_benchmarks() {
    print_hardware
    if wants trained sampling first untrained tiny peers opencl; then
        run_oracle "$1"
    fi
    if wants compose; then
        bash "$(dirname "${BASH_SOURCE[0]}")/../../bench/compose/run.sh" "$1/bin/tutti"
    fi
    if wants probe; then
        timed probe bash "$(dirname "${BASH_SOURCE[0]}")/../../bench/probe/run.sh" "$1/bin/tutti"
    fi
    if wants split && [[ -x $1/apps/split/split-bench ]]; then
        run_split "$1"
    fi
    if wants simulated; then
        timed simulated "$1/apps/simulator/simulator" ${pipeline_file:+"$pipeline_file"}
    fi
    run_ports "$1"
    if wants pipeline && [[ -x $1/apps/pathology/pipeline-bench ]]; then
        run_pipeline "$1"
    fi
    run_overheads "$1"
}
