# shellcheck shell=bash
# Sourced by each test with the path of `tutti`. Leaves the shell in an empty folder that is removed at exit.
set -euo pipefail

tutti=$(realpath "${1:?usage: $0 PATH/TO/tutti}")
applications=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
mkdir "$work/project" "$work/tmp"
cd "$work/project"

log=$work/log
unset MAKEFLAGS MAKELEVEL TUTTI_VARIANT TUTTI_LEARN
# A program that is killed cannot remove its temporary files.
export TUTTI_HOME=$work/home STARPU_HOME=$work/home TMPDIR=$work/tmp LC_ALL=C
export CFLAGS="-Wall -Wextra -Werror" CXXFLAGS="-Wall -Wextra -Werror"

fail() {
    echo "FAIL: $*"
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

copy_application() {
    cp -R "$applications/$1/." .
    chmod -R u+w .
}

# Runs a command that must end with status $1, and keeps what it prints.
exits_with() {
    local expected=$1 status=0
    shift
    echo "+ $*"
    "$@" >"$log" 2>&1 || status=$?
    cat "$log"
    ((status == expected)) || fail "the status is $status, not $expected"
}

run() {
    exits_with 0 "$@"
}

printed() {
    local text
    for text in "$@"; do
        grep -qF -- "$text" "$log" || fail "'$text' was not printed"
    done
}

printed_lines() {
    local line
    for line in "$@"; do
        grep -qxF -- "$line" "$log" || fail "the line '$line' was not printed"
    done
}

not_printed() {
    ! grep -qF -- "$1" "$log" || fail "'$1' was printed"
}

# Follows a compose: skips the test if that left the variant out.
skip_without_variant() {
    ! grep -q "leaving out.*\b$1\b" "$log" || skip "$1 cannot be built here"
}

skip_without_opencl_device() {
    compgen -G "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}/*.icd" >/dev/null || skip "there is no OpenCL driver"
    export STARPU_OPENCL_ON_CPUS=1
}

skip_without_gpu() {
    [[ $(nvidia-smi -L 2>/dev/null) == GPU* ]] || skip "it compiled, but there is no GPU to run it on"
}

# Prints the path of a `tutti` whose installation has no tutti-clang, and a blank in its path.
tutti_without_clang() {
    local prefix=$work/'my prefix'
    mkdir -p "$prefix/bin"
    cp "$tutti" "$prefix/bin/"
    ln -s "$(dirname "$tutti")/../include" "$(dirname "$tutti")/../lib" "$prefix/"
    echo "$prefix/bin/tutti"
}
