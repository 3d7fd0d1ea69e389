# shellcheck shell=bash
# Trains, then runs the benchmarks of choice, from a build tree or a bundle. A part of benchmarks.sh.

oracle_budget=
oracle_home=
port_size=
pipeline_file=
split_options=()
oracle_components=()
tile_images=()
tile_options=()
tile_contenders=
tile_graph=
oracle_options=()
shared_options=()

# What each of the three ways of sampling gets, for each component.
readonly sampling_seconds=2
readonly sampled_components=(gemm stencil histogram)

# shellcheck disable=SC2034 # for the scripts' --help
readonly oracle_help='  --component NAME         of the library, leave out the others; may be repeated
  --budget SECONDS         time to train each program for, in place of the default; 0 trains nothing
  --home DIR               keep the models in DIR; with --budget 0, reuse those that it has
  --data DIR               take the matrices from DIR/matrices/*.mtx
  --matrix FILE            take this matrix instead; may be repeated
  --max-bytes N            of the largest operand (1073741824)
  --cases N                sizes for each component, in the parts named trained and first (20)
  --case-seconds SECONDS   how long to repeat one of those, after three rounds (0.4)
  --seed N                 picks the sizes (1)'

# $1 is the data folder to use, if it exists, when the options name neither data nor a matrix.
parse_bench_options() {
    local data=${TUTTI_DATA:-$1} part='trained|sampling|first|untrained|tiny|peers|opencl|calls|openmp|memory|ode|hotspot|kmeans|cg|split|simulated|compose|probe|pipeline'
    shift
    oracle_matrices=()
    while (($#)); do
        case $1 in
            --only)
                [[ ${2:-} =~ ^($part)(,($part))*$ ]] || fail "--only takes a list of ${part//|/, }" 2
                bench_parts+=,$2
                ;;
            --component) need_value "$@" && oracle_components+=("$2") ;;
            --budget)
                [[ ${2:-} =~ ^[0-9]+(\.[0-9]+)?$ ]] || fail "--budget takes a number of seconds" 2
                oracle_budget=$2
                ;;
            --home) need_value "$@" && oracle_home=$(realpath -m -- "$2") ;;
            --data)
                need_value "$@"
                [[ -d $2/matrices ]] || fail "--data: there is no folder '$2/matrices'"
                data=$2
                ;;
            --matrix)
                need_value "$@"
                [[ -e $2 ]] || fail "there is no file '$2'"
                oracle_matrices+=("$(realpath -- "$2")")
                ;;
            --size)
                [[ ${2:-} =~ ^(small|middle|large)$ ]] || fail "--size takes small, middle or large" 2
                # shellcheck disable=SC2034 # for benchmarks.sh
                port_size=$2
                ;;
            --pipeline)
                need_value "$@"
                # shellcheck disable=SC2034 # for benchmarks.sh
                pipeline_file=$(realpath -m -- "$2")
                ;;
            --workload) need_value "$@" && split_options+=("$1" "$2") ;;
            --max-bytes | --seed) need_value "$@" && shared_options+=("$1" "$2") ;;
            --tiles | --window | --rounds | --seconds) need_value "$@" && tile_options+=("$1" "$2") ;;
            --contender) need_value "$@" && tile_contenders+=,$2 ;;
            --graph)
                need_value "$@"
                # shellcheck disable=SC2034 # for pipeline.sh
                tile_graph=$(realpath -m -- "$2")
                ;;
            --cases | --case-seconds) need_value "$@" && oracle_options+=("$1" "$2") ;;
            *) unknown_option "$1" ;;
        esac
        shift 2
    done
    if ((${#oracle_matrices[@]} == 0)) && [[ -n $data && -d $data/matrices ]]; then
        mapfile -d '' oracle_matrices < <(find "$(realpath -- "$data/matrices")" -name '*.mtx' -print0 | LC_ALL=C sort -z)
    fi
    if [[ -d $data/slides ]]; then
        # shellcheck disable=SC2034 # for pipeline.sh
        mapfile -d '' tile_images < <(find "$(realpath -- "$data/slides")" -name '*.png' -print0 | LC_ALL=C sort -z)
    fi
}

# $1 is a trainer, and the rest are its options.
train_for_bench() {
    [[ $oracle_budget == 0 ]] || "$@" ${oracle_budget:+--budget "$oracle_budget"}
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

timed() {
    local start=$SECONDS
    "${@:2}" || return
    echo "($1 took $((SECONDS - start)) s)"
}

# $1 is the build tree or bundle.
run_oracle() (
    local program=$1/apps/oracle/oracle peers=$1/apps/peers/peers scratch part others=()
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    export TUTTI_HOME=${oracle_home:-$scratch/trained}
    unset TUTTI_VARIANT TUTTI_LEARN
    ((${#oracle_components[@]} > 0)) || oracle_components=(gemm spmv sort stencil reduce histogram)
    local trainer=("$program-trainer" "${oracle_components[@]/#/--only=}")
    local options=("${shared_options[@]}" "${oracle_options[@]}" "${oracle_components[@]/#/--component=}" "${oracle_matrices[@]}")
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
        TUTTI_LEARN=off timed peers "$peers" "${shared_options[@]}" "${oracle_matrices[@]}"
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
