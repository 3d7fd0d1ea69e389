#!/usr/bin/env bash
# Help and completion.
source "$(dirname "$0")/../applications/lib/common.sh"

# shellcheck source=/dev/null
source <("$tutti" completion bash)
completions() {
    local COMP_WORDS=(tutti "$@") COMP_CWORD=$# COMPREPLY=()
    _tutti "$tutti"
    echo "${COMPREPLY[*]}"
}
completes() {
    [[ $(completions "${@:2}") == "$1" ]] || fail "'${*:2}' completes to '$(completions "${@:2}")', not '$1'"
}
completes "compose completion" comp
completes "show" models sh
completes "--in-place" rewrite main.c --in
completes "openmp opencl" compose --disable-target op
completes "" compose ma
completes "" train -- ./main --he

run "$tutti" help train
printed "Usage: tutti train"
exits_with 2 "$tutti" trian
printed "did you mean 'train'?"
exits_with 2 "$tutti" verify main.xml --budgte=3
printed "did you mean '--budget'?"
echo 'all:' >Makefile
exits_with 1 "$tutti" check Makefile
printed "'Makefile' is neither a descriptor nor a source"

read -ra subcommands <<<"$(completions '')"
[[ ${subcommands[*]} == "compose check train verify scaffold describe rewrite probe models report completion" ]] ||
    fail "the subcommands are ${subcommands[*]}"
for subcommand in "${subcommands[@]}"; do
    run "$tutti" "$subcommand" --help
    grep -qE "^Examples?: .*tutti $subcommand" "$log" || fail "$subcommand has no example"
done
for subcommand in $(completions models ''); do
    run "$tutti" models "$subcommand" --help
    grep -qE "^Examples?: tutti models $subcommand" "$log" || fail "models $subcommand has no example"
done
