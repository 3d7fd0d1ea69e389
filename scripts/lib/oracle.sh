# shellcheck shell=bash
# Trains, then runs the oracle benchmark, from a build tree or a bundle. A part of benchmarks.sh.

oracle_budget=45
oracle_home=
oracle_options=()

# shellcheck disable=SC2034 # for the scripts' --help
readonly oracle_help='  --budget SECONDS         time to train for (45); 0 trains nothing
  --home DIR               keep the models in DIR; with --budget 0, reuse those that it has
  --data DIR               take the matrices from DIR/matrices/*.mtx
  --matrix FILE            take this matrix instead; may be repeated
  --max-size N             largest side for gemm (8192)
  --max-entries N          repeat each matrix along the diagonal up to N entries (50000000)
  --iterations N           calls of spmv in a run (100)
  --case-seconds SECONDS   how long to repeat a case, after three rounds (0.4)
  --seed N                 picks the sizes (1)'

# $1 is the data folder to use, if it exists, when the options name neither data nor a matrix.
parse_bench_options() {
    local data=${TUTTI_DATA:-$1} part='gemm|spmv|opencl|calls|openmp|memory|ode|compose'
    shift
    oracle_matrices=()
    while (($#)); do
        case $1 in
            --only)
                [[ ${2:-} =~ ^($part)(,($part))*$ ]] || fail "--only takes a list of ${part//|/, }" 2
                bench_parts+=,$2
                ;;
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
            --max-size | --max-entries | --iterations | --case-seconds | --seed)
                need_value "$@"
                oracle_options+=("$1" "$2")
                ;;
            *) unknown_option "$1" ;;
        esac
        shift 2
    done
    if ((${#oracle_matrices[@]} == 0)) && [[ -n $data && -d $data/matrices ]]; then
        mapfile -d '' oracle_matrices < <(find "$(realpath -- "$data/matrices")" -name '*.mtx' -print0 | LC_ALL=C sort -z)
    fi
}

# $1 is the build tree or bundle.
run_oracle() (
    local program=$1/apps/oracle/oracle
    local oracle=("$program" "${oracle_options[@]}" "${oracle_matrices[@]}")
    if [[ -z $oracle_home ]]; then
        oracle_home=$(mktemp -d)
        trap 'rm -rf "$oracle_home"' EXIT
    fi
    export TUTTI_HOME=$oracle_home
    unset TUTTI_VARIANT TUTTI_LEARN
    "${oracle[@]}" --check

    if wants gemm spmv; then
        local only=()
        wants gemm || only=(--only spmv)
        wants spmv || only=(--only gemm)
        if [[ $oracle_budget != 0 ]]; then
            echo "Training for $oracle_budget s"
            "$program-train" --budget "$oracle_budget"
        fi
        # With learning off, no size below is trained on, however often it is repeated.
        TUTTI_LEARN=off "${oracle[@]}" "${only[@]}"
    fi
    if has_nvidia_gpu && wants opencl; then
        printf '\nOpenCL on the GPU, in a process of its own\n'
        TUTTI_LEARN=off with_nvidia_opencl "${oracle[@]}" --opencl
    elif [[ $bench_parts == *opencl* ]]; then
        TUTTI_LEARN=off "${oracle[@]}" --opencl
    fi
)
