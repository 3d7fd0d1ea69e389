# shellcheck shell=bash disable=SC2154
# The project in project/, outside the checkout.

# shellcheck disable=SC2034 # for the tests
built=$(realpath "$(dirname "$tutti")/..")
unset CFLAGS CXXFLAGS CMAKE_PREFIX_PATH
mkdir 'my app'
cd 'my app' || exit
copy_application ../consumer/project

has_cuda() {
    command -v nvcc >/dev/null && ldd "$built/lib/libtutti.so" | grep -q libcudart
}

# The arguments are for CMake.
builds_and_runs() {
    run cmake -S . -B build "$@"
    run cmake --build build --parallel 2
    for variant in saxpy_cpu saxpy_omp; do
        TUTTI_VARIANT=$variant run build/app
        printed_lines "107 and 21: it's 1, \$5" "$variant 2" "offset_cpu 1"
    done
}

# $1 is a prefix, outside which the program must not find the runtime.
uses_runtime_of() {
    [[ $(realpath "$(ldd build/app | sed -n 's/.*libtutti.* => \(.*\) (0x.*/\1/p')") == "$1"/lib/* ]] ||
        fail "the program uses another runtime: $(ldd build/app)"
}
