#!/usr/bin/env bash
# After each kind of change, make redoes exactly what it affects, and then nothing.
source "$(dirname "$0")/lib/common.sh"

# Runs make with the arguments after the first, which lists the objects that must be compiled.
rebuilds() {
    local expected=$1 compiled
    shift
    run make -j2 "$@"
    compiled=$(sed -n 's|.* -o tutti-glue/\(.*\)\.o$|\1|p' "$log" | sort | xargs)
    [[ $compiled == "$expected" ]] || fail "compiled '$compiled', not '$expected'"
    run make "$@"
    printed_lines "make: Nothing to be done for 'all'."
    not_printed compose
}

gives() {
    TUTTI_VARIANT=$1 run ./main
    printed_lines "y = $2"
}

fingerprint() {
    grep -E "^ *\{\"$1\"," tutti-glue/tutti-tables.c
}

# Both variants have had a model, and just those in the argument are now stale. Then gives each a new one.
stale_are() {
    run "$tutti" models list main.xml
    [[ $(awk '/^ / && $2 != "current" && NF > 1 { print $1, $2 }' "$log" | xargs) == "${1:+$1 stale}" ]] || fail "not just '$1' is stale"
    for variant in saxpy_cpu saxpy_omp; do
        TUTTI_VARIANT=$variant run ./main
    done
}

copy_application small
run "$tutti" compose main.xml
rebuilds "main saxpy_cpu saxpy_omp tutti-tables"
gives saxpy_cpu "13 26"
gives saxpy_omp "13 26"

touch "$work/before"
run "$tutti" compose main.xml
[[ -z $(find . -type f -newer "$work/before") ]] || fail "composing again rewrote a file"
touch saxpy.xml
rebuilds ""
touch main.cpp
rebuilds main
echo "// changed" >>main.cpp
rebuilds main
stale_are ""

echo "/* changed */" >>saxpy/saxpy_omp.c
rebuilds "saxpy_omp tutti-tables"
stale_are saxpy_omp

cpu=$(fingerprint saxpy_cpu)
omp=$(fingerprint saxpy_omp)
sed -i 's/BIAS 0/BIAS 100/' saxpy/include/bias.h
rebuilds "saxpy_cpu tutti-tables"
stale_are saxpy_cpu
gives saxpy_cpu "113 126"
[[ $(fingerprint saxpy_cpu) != "$cpu" ]] || fail "a changed header left the fingerprint as it was"
[[ $(fingerprint saxpy_omp) == "$omp" ]] || fail "another variant's header changed the fingerprint"

sed -i 's/-Iinclude/& -DBIAS=200/' saxpy/saxpy_cpu.xml
rebuilds "saxpy_cpu tutti-tables"
stale_are saxpy_cpu
gives saxpy_cpu "213 226"

# A descriptor that arrives with an old date. Another macro makes its source another unit.
sed 's/name="saxpy_cpu"/name="saxpy_biased"/; s/200/300 -Dsaxpy_cpu=saxpy_biased/' saxpy/saxpy_cpu.xml >saxpy/saxpy_more.xml
touch -d 2001-01-01 saxpy/saxpy_more.xml
rebuilds "saxpy_cpu-2 tutti-tables"
gives saxpy_biased "313 326"
gives saxpy_cpu "213 226"
rm saxpy/saxpy_more.xml
rebuilds tutti-tables
[[ ! -e tutti-glue/saxpy_cpu-2.glue.cpp ]] || fail "the glue of a removed variant is still there"

rebuilds "main saxpy_cpu tutti-tables" CXXFLAGS=-O1
rebuilds "" CXXFLAGS=-O1 LDLIBS=-lrt

sed -i 's/BIAS=200/BIAS=400/' saxpy/saxpy_cpu.xml
run make clean all
gives saxpy_cpu "413 426"

echo '<broken' >>saxpy.xml
exits_with 2 make
printed "malformed XML"
run make clean
[[ ! -e main && ! -e tutti-glue/main.o ]] || fail "make clean left something"
