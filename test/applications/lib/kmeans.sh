# shellcheck shell=bash
# For the tests of the kmeans example, which run the program of the build tree or bundle.
# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

kmeans=$(dirname "$tutti")/../apps/kmeans/kmeans
[[ -x $kmeans ]] || skip "the example is not built"
example=$applications/../../examples/kmeans
run cc -O2 -I"$example" "$applications/kmeans/plain.c" "$example/points.c" -o plain

# The arguments are the program's.
agrees_with_plain() {
    ./plain "$@" >expected
    run "$kmeans" "$@"
    printed_lines "$(grep ^rounds expected)" "$(grep ^label_checksum expected)"
    awk '$1 == "mean_squared_distance" { mean[++count] = $2 }
        END { exit !(count == 2 && (mean[1] - mean[2]) ^ 2 <= 1e-18 * mean[1] ^ 2) }' expected "$log" ||
        fail "the plain program has $(grep ^mean expected)"
}

check_kmeans() {
    local -x TUTTI_VARIANT=assign_$1
    agrees_with_plain 1 1 1 5 1
    agrees_with_plain 700 35 19 50 2
    agrees_with_plain 270000 2 2 2 3 # more tiles than a GPU has blocks
    agrees_with_plain 3001 7 5 50 4
    "$kmeans" 3001 7 5 50 4 | diff "$log" - || fail "a second run gives other bits"
}
