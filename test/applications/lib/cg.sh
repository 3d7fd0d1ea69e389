# shellcheck shell=bash
# For the tests of the cg example, which run the program of the build tree or bundle.
# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=mpi.sh
source "$applications/lib/mpi.sh"

cg=$(dirname "$tutti")/../apps/cg/cg
[[ -x $cg ]] || skip "the example is not built"

use_target() {
    export TUTTI_VARIANT=start_$1,pack_$1,multiply_$1,advance_$1,turn_$1
}

# The last run solved a system of $1 rows in $2 to $3 iterations. Its unknowns' sum is right to a share of $4.
solved() {
    awk -v rows="$1" -v least="$2" -v most="$3" -v share="$4" '{ value[$1] = $2 } END {
        for (row = 0; row < rows; ++row) sum += 1 + row % 7 / 8
        exit !(value["rows"] == rows && value["iterations"] >= least && value["iterations"] <= most &&
            value["residual"] ~ /^[0-9]/ && value["residual"] < 2e-8 && (value["sum_x"] / sum - 1) ^ 2 < share ^ 2)
    }' "$log" || fail "that is not the solution"
}

# Writes a symmetric matrix of $2 rows to file $1. The other arguments are its entries.
write_matrix() {
    printf '%s\n' '%%MatrixMarket matrix coordinate real symmetric' "$2 $2 $(($# - 2))" "${@:3}" >"$1"
}

# $1 is the target, and the rest are numbers of ranks.
check_cg() {
    local ranks
    use_target "$1"
    for ranks in "${@:2}"; do
        run on_ranks "$ranks" "$cg" --poisson 10
        solved 1000 35 35 1e-7
    done
    on_ranks "$ranks" "$cg" --poisson 10 | diff <(grep -E '^[a-z_]+ [0-9]' "$log") - ||
        fail "a second run gives other bits"
    # One rank has no row.
    write_matrix two.mtx 2 '1 1 4' '2 1 1' '2 2 3'
    run on_ranks 3 "$cg" two.mtx
    solved 2 2 2 1e-12
}

# The arguments are numbers of ranks.
check_bcsstk13() {
    local ranks matrix=${TUTTI_DATA:-$applications/../../../shared/data}/matrices/bcsstk13.mtx
    [[ -f $matrix ]] || skip "there is no $matrix; set TUTTI_DATA"
    for ranks in "$@"; do
        run on_ranks "$ranks" "$cg" "$matrix"
        solved 2003 1000 1500 1e-3
    done
}
