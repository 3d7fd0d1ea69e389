# shellcheck shell=bash disable=SC2154 # bench_options.sh reads the options
# Trains, then runs the benchmarks of choice, from a build tree or a bundle. A part of benchmarks.sh.

# What each of the three ways of sampling gets, for each component.
readonly sampling_seconds=2
readonly sampled_components=(gemm stencil histogram)

# $1 is a trainer, and the rest are its options.
train_for_bench() {
    [[ $bench_budget == 0 ]] || "$@" ${bench_budget:+--budget "$bench_budget"}
}

# Trains a store in each of three ways, under $2, with the trained store's links. $1 is the trainer.
train_by_each_sampling() {
    local way component
    for way in adaptive grid random; do
        echo "Sampling: $way"
        mkdir -p "$2/$way"
        (cd "$TUTTI_HOME" && cp --parents models/*/*.json cache/*/*.json "$2/$way")
        for component in "${sampled_components[@]}"; do
            TUTTI_HOME=$2/$way "$1" --only "$component" --sampling "$way" --budget "$sampling_seconds" 2>&1 |
                grep "^$component"
        done
    done
}

# $1 is the build tree or bundle.
run_oracle() (
    local program=$1/apps/oracle/oracle peers=$1/apps/peers/peers part others=()
    begin_part
    ((${#oracle_components[@]} > 0)) || oracle_components=(gemm spmv sort stencil reduce histogram)
    local trainer=("$program-trainer" "${oracle_components[@]/#/--only=}")
    local options=("${shared_options[@]}" "${oracle_options[@]}" "${oracle_components[@]/#/--component=}" "${bench_matrices[@]}")
    "$program" check --home "$TUTTI_HOME" "${options[@]}"

    if wants trained sampling tiny peers; then
        timed training train_for_bench "${trainer[@]}"
    fi
    if wants sampling; then
        timed sampling train_by_each_sampling "$program-trainer" "$scratch"
        others=("--other-home=$scratch/"{adaptive,grid,random})
    fi
    if wants trained sampling; then
        timed trained "$program" trained --home "$TUTTI_HOME" "${others[@]}" "${options[@]}"
    fi
    if wants peers; then
        timed training train_for_bench "$peers-trainer" --only=ode_{advect,diffuse,stage,advance,error,scale,norm,copy}
        TUTTI_LEARN=off timed peers "$peers" "${shared_options[@]}" "${bench_matrices[@]}"
    fi
    if wants first; then
        TUTTI_HOME=$scratch/probed timed probing "$1/bin/tutti" probe
        timed first "$program" first --home "$scratch/probed" "${options[@]}"
    fi
    # Last, since these learn.
    for part in untrained tiny; do
        if wants "$part"; then
            timed "$part" "$program" "$part" --home "$TUTTI_HOME" "${options[@]}"
        fi
    done
    if [[ $bench_parts == *opencl* ]] && has_nvidia_gpu; then
        printf '\nOpenCL on the GPU, in a process of its own\n'
        export TUTTI_HOME=$scratch/opencl
        with_nvidia_opencl train_for_bench "${trainer[@]}"
        with_nvidia_opencl "$program" trained --home "$TUTTI_HOME" "${options[@]}"
    fi
)
