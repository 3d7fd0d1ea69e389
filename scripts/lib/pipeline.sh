# shellcheck shell=bash disable=SC2154 # bench_options.sh reads the options
# Trains, then runs the benchmark of the pathology example's tiles. A part of benchmarks.sh.

# Says what share of speed $1 gets: it should take $2 seconds, and takes $3.
print_share() {
    awk -v what="$1" -v ideal="$2" -v real="$3" 'BEGIN {
        share = ideal / real
        printf "  %s: %.3f (0.90 %s)\n", what, share, (share >= 0.9 ? "met" : "MISSED")
    }'
}

# $1 is the simulator, and $2 the measured times.
compare_with_bound() {
    local bound seconds
    bound=$("$1" --bound "$2") || return
    seconds=$(sed -n 's/^ *"auto": \([^,]*\).*/\1/p' "$2")
    [[ -z $seconds ]] || print_share "auto's share of the bound" "$bound" "$seconds"
}

# The arguments are the benchmark's command.
compare_ranks() {
    local workers=$((($(nproc) + 3) / 4)) ranks line seconds=()
    printf '\nOn cores alone, with %d workers in all\n' $((4 * workers))
    for ranks in 1 4; do
        line=$(STARPU_NCPU=$((4 * workers / ranks)) STARPU_NCUDA=0 STARPU_NOPENCL=0 on_ranks "$ranks" "$@" --ranks) || return
        echo "$line"
        if [[ ! $line =~ ranks\ $ranks\ +([0-9.]+) ]]; then
            echo '  ranks skipped: it was built without MPI'
            return
        fi
        seconds+=("${BASH_REMATCH[1]}")
    done
    print_share "four ranks' share of one rank's speed" "${seconds[@]}"
}

# $1 is the build tree or bundle.
run_pipeline() (
    local invocation=("$1/apps/pathology/pipeline-bench" "${tile_options[@]}" "${tile_images[@]}")
    local simulator=$1/apps/simulator/simulator contenders=${tile_contenders//,ranks/} graph status=0
    begin_part
    graph=$scratch/graph.json
    unset TUTTI_SCHED
    if [[ $bench_budget != 0 ]]; then
        timed training "$1/apps/pathology/nuclei-trainer" --budget "${bench_budget:-10}" || status=1
    fi
    if [[ -z $tile_contenders || -n $contenders ]]; then
        timed pipeline "${invocation[@]}" --graph "$graph" ${contenders:+--contender "${contenders#,}"} || status=1
    fi
    if [[ -s $graph && -n $tile_graph ]]; then
        cp "$graph" "$tile_graph" || status=1
    fi
    if [[ -s $graph && -x $simulator ]]; then
        compare_with_bound "$simulator" "$graph" || status=1
    fi
    if [[ -z $tile_contenders || $tile_contenders == *,ranks* ]] && command -v mpirun >/dev/null; then
        timed ranks compare_ranks "${invocation[@]}" || status=1
    fi
    if [[ -s $graph && -x $simulator ]]; then
        timed simulator "$simulator" "$graph" || status=1
    fi
    exit "$status"
)
