#!/usr/bin/env bash
# usage: diagnostics.sh PATH/TO/tutti CASE
# A case holds files, each under a line `--- NAME`, which are laid over the application in small/.
# The one named `expected` has the first line of every message that composing must give, and no other.
case_file=$(realpath "$2")
source "$(dirname "$0")/../applications/lib/common.sh"

has_clang=$([[ -x $(dirname "$tutti")/../libexec/tutti/tutti-clang ]] && echo yes || echo no)
[[ $case_file != */clang_* || $has_clang == yes ]] || skip "tutti-clang is not built"
if [[ $case_file == */clang_cuda_* ]]; then
    command -v nvcc >/dev/null || skip "nvcc is not on PATH"
fi

copy_application small
awk '/^--- /{ file = $2; printf "" > file; next } file { print > file }' "$case_file"
mv expected "$work/expected"
if [[ $case_file == */clang_cuda_* && $("$tutti" check main.xml 2>&1) == *"StarPU without CUDA"* ]]; then
    skip "this build has no CUDA"
fi
find . | sort >"$work/files"

status=$(grep -q ': error: ' "$work/expected" && echo 1 || echo 0)
for subcommand in check compose; do
    exits_with "$status" "$tutti" "$subcommand" main.xml
    sed -E '/^ *[0-9]* \| /d; /tutti-clang is not installed/d' "$log" | diff "$work/expected" - || fail "other messages"
    if [[ $subcommand == check || $status == 1 ]]; then
        find . | sort | diff "$work/files" - || fail "something was written"
    fi
done

# What was not refused must be a correct program.
if ((status == 0)); then
    run make -j2
    run ./main
    printed_lines "y = 13 26"
fi
