# shellcheck shell=bash disable=SC2034 # the other parts use the variables
# The options of every benchmark. A part of benchmarks.sh.

bench_parts=
bench_budget=
bench_home=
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

readonly bench_help="  --only PART[,PART...]    of choice: trained, sampling, first, untrained, tiny, peers, and only if named, opencl;
                           of the probe, beside likwid-bench and clpeak: probe;
                           of overheads: calls, openmp, memory, observing, ode, hotspot, compose, and in a checkout, report;
                           of ported programs, which also take --budget, --home and --data: kmeans, cg;
                           of split calls, which takes those too: split;
                           of the scheduling strategies, in simulated time: simulated
  --pipeline FILE          of simulated, the measured times to use instead of the built-in ones
  --size NAME              of the ported programs, run only the small, middle or large size
  --workload NAME          of split, run only rays, synthetic, reduce, stencil, gemm or spmv; may be repeated
For --only pipeline, which also takes --budget, --home and --data:
  --contender NAME[,NAME]  of auto, gpu, fcfs, heft, dmda, pams, pats, padas, cores and ranks, leave out the others
  --tiles N, --window N    in a run (200), and in flight (48)
  --rounds N, --seconds S  the most rounds (3), and the time after which only the first goes on (30)
  --graph FILE             keep the measured times there
For the benchmarks of choice:
  --component NAME         of the library, leave out the others; may be repeated
  --budget SECONDS         time to train each program for, in place of the default; 0 trains nothing
  --home DIR               keep the models in DIR; with --budget 0, reuse those that it has
  --data DIR               take the matrices from DIR/matrices/*.mtx
  --matrix FILE            take this matrix instead; may be repeated
  --max-bytes N            of the largest operand (1073741824)
  --cases N                sizes for each component, in the parts named trained and first (20)
  --case-seconds SECONDS   how long to repeat one of those, after three rounds (0.4)
  --seed N                 picks the sizes (1)"

# $1 is the data folder to use, if it exists, when the options name neither data nor a matrix.
parse_bench_options() {
    local data=${TUTTI_DATA:-$1} part='trained|sampling|first|untrained|tiny|peers|opencl|calls|openmp|memory|observing|ode|hotspot|kmeans|cg|split|simulated|compose|report|probe|pipeline'
    shift
    bench_matrices=()
    while (($#)); do
        case $1 in
            --only)
                [[ ${2:-} =~ ^($part)(,($part))*$ ]] || fail "--only takes a list of ${part//|/, }" 2
                bench_parts+=,$2
                ;;
            --component) need_value "$@" && oracle_components+=("$2") ;;
            --budget)
                [[ ${2:-} =~ ^[0-9]+(\.[0-9]+)?$ ]] || fail "--budget takes a number of seconds" 2
                bench_budget=$2
                ;;
            --home) need_value "$@" && bench_home=$(realpath -m -- "$2") ;;
            --data)
                need_value "$@"
                [[ -d $2/matrices ]] || fail "--data: there is no folder '$2/matrices'"
                data=$2
                ;;
            --matrix)
                need_value "$@"
                [[ -e $2 ]] || fail "there is no file '$2'"
                bench_matrices+=("$(realpath -- "$2")")
                ;;
            --size)
                [[ ${2:-} =~ ^(small|middle|large)$ ]] || fail "--size takes small, middle or large" 2
                port_size=$2
                ;;
            --pipeline)
                need_value "$@"
                pipeline_file=$(realpath -m -- "$2")
                ;;
            --workload) need_value "$@" && split_options+=("$1" "$2") ;;
            --max-bytes | --seed) need_value "$@" && shared_options+=("$1" "$2") ;;
            --tiles | --window | --rounds | --seconds) need_value "$@" && tile_options+=("$1" "$2") ;;
            --contender) need_value "$@" && tile_contenders+=,$2 ;;
            --graph)
                need_value "$@"
                tile_graph=$(realpath -m -- "$2")
                ;;
            --cases | --case-seconds) need_value "$@" && oracle_options+=("$1" "$2") ;;
            *) unknown_option "$1" ;;
        esac
        shift 2
    done
    if ((${#bench_matrices[@]} == 0)) && [[ -n $data && -d $data/matrices ]]; then
        mapfile -d '' bench_matrices < <(find "$(realpath -- "$data/matrices")" -name '*.mtx' -print0 | LC_ALL=C sort -z)
    fi
    if [[ -d $data/slides ]]; then
        mapfile -d '' tile_images < <(find "$(realpath -- "$data/slides")" -name '*.png' -print0 | LC_ALL=C sort -z)
    fi
}

# Whether any of the named parts is to run.
wants() {
    local part
    for part in "$@"; do
        [[ -n $bench_parts && $bench_parts, != *,$part,* ]] || return 0
    done
    return 1
}
