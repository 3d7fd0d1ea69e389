#!/usr/bin/env bash
# Exit statuses, the look of a message, and what compose does about files that are in its way.
source "$(dirname "$0")/../applications/lib/common.sh"

copy_application small
run "$tutti" --version
grep -qxE 'tutti [0-9]+\.[0-9]+\.[0-9]+' "$log" || fail "no version"
run "$tutti" --help
printed compose check train
run "$tutti" train --help
printed "--budget SECONDS"

exits_with 2 "$tutti"
exits_with 2 "$tutti" compose
exits_with 2 "$tutti" compose main.xml --frobnicate
for option in --budget --time-limit; do
    for seconds in 0 -1 inf nan; do
        exits_with 2 "$tutti" train main.xml "$option=$seconds"
        printed "$option takes a number of seconds above zero"
    done
done
exits_with 2 "$tutti" compose -generateCompFiles=
printed "a path is empty"
exits_with 2 "$tutti" compose main.xml --disable-target gpu
printed "takes cpu, openmp, cuda or opencl, not 'gpu'"
exits_with 2 "$tutti" compose main.xml -I absent
printed "'absent' is none"
exits_with 2 "$tutti" compose main.xml -wrapperFilesExt=../h
printed "'../h' is no extension"
run "$tutti" check main.xml -V=2 -DISABLEIMPLS=Saxpy_CPU,saxpy_opm -disableCUDAA -useHistoryModels
printed_lines "    saxpy_omp (openmp)" "tutti: warning: there is no 'saxpy_opm' to disable; did you mean 'saxpy_omp'?" \
    "tutti: warning: the flag '-disableCUDAA' is unknown, and is ignored; did you mean '-disableCUDA'?"
not_printed "saxpy_cpu"
exits_with 1 "$tutti" check main.xml -disableCPU
printed "'saxpy' has no variant that is enabled"
exits_with 1 "$tutti" compose absent.xml
printed_lines "tutti: error: cannot read 'absent.xml': No such file or directory"
exits_with 1 "$tutti" compose saxpy.xml
printed "saxpy.xml:2:4: error: this describes an interface, not a program"

run "$tutti" check main.xml saxpy.xml saxpy/saxpy_cpu.xml
sed -i 's/"CPU"/"GPU"/' saxpy/saxpy_cpu.xml
run "$tutti" check saxpy/saxpy_omp.xml
exits_with 1 "$tutti" check absent.xml saxpy/saxpy_cpu.xml
printed_lines "saxpy/saxpy_cpu.xml:6:21: error: 'GPU' is no target; use CPU, OpenMP, CUDA or OpenCL" \
    '    6 |     <targetPlatform name="GPU"/>' \
    '      |                     ^'
sed -i 's/"GPU"/"CPU"/' saxpy/saxpy_cpu.xml

for name in makefile Makefile GNUmakefile peppher.h saxpy_wrapper.h main main-train tutti-glue; do
    echo mine >"$name"
    exits_with 1 "$tutti" compose main.xml
    printed "'$name'" "-o DIR"
    [[ $(<"$name") == mine && ! -e components.hpp ]] || fail "something was written beside '$name'"
    rm "$name"
done

run "$tutti" compose main.xml
run "$tutti" compose main.xml -o build
sed -i 's/name="a"/name="alpha"/' saxpy.xml
exits_with 1 "$tutti" compose main.xml -o build
printed "'saxpy_wrapper.h' is out of date"

# With nothing changed, composing again starts no Clang: one that has stopped working goes unnoticed.
inspector=$(dirname "$tutti")/../libexec/tutti/tutti-clang
if [[ -x $inspector ]]; then
    tutti=$(tutti_without_clang)
    mkdir -p "$work/my prefix/libexec/tutti"
    ln -s "$inspector" "$work/my prefix/libexec/tutti/"
    run "$tutti" compose main.xml
    ln -sf /bin/false "$work/my prefix/libexec/tutti/tutti-clang"
    run "$tutti" compose main.xml
    not_printed tutti-clang
    echo "// changed" >>saxpy/include/bias.h
    run "$tutti" compose main.xml
    printed "tutti-clang did not answer"
fi
