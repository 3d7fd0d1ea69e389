# shellcheck shell=bash disable=SC2154
# Changes one file after another, and checks that exactly what is affected is compiled.

# The arguments are the objects that the next build must make, and no others.
rebuilds() {
    touch "$work/before"
    sleep 0.02
    run cmake --build build --parallel 2
    find build -name '*.o' -newer "$work/before" -printf '%f\n' | sed 's/\(\.cpp\)\?\.o$//' | sort >"$work/made"
    printf '%s\n' "$@" | sed '/^$/d' | sort | diff - "$work/made" || fail "other objects were made"
}

does_nothing() {
    rebuilds
    not_printed "Building"
    not_printed "Linking"
}

# $1 is the generator.
check_rebuilding() {
    sed -i 's/ saxpy.cu / /' CMakeLists.txt
    builds_and_runs -G "$1" "-DCMAKE_PREFIX_PATH=$built"
    does_nothing

    touch offset.xml saxpy.cl
    rebuilds
    not_printed "Linking"
    does_nothing

    # Each change to a variant changes the key of its model, in the tables.
    sed -i 's/-DBY=100/-DBY=200/' offset/cpu.xml
    rebuilds offset tutti-tables tutti-library
    sed -i 's/64/32/' include/unroll.hpp
    rebuilds saxpy_omp tutti-tables tutti-library
    echo '// more' >>saxpy.cl
    rebuilds tutti-tables tutti-library
    run build/app
    printed "207 and 21"

    sed -i 's/numElements="n"/numElements="n + 0"/' offset.xml
    rebuilds main tutti-tables tutti-library
    touch saxpy.hpp
    rebuilds main plain_caller saxpy saxpy_cpu saxpy_omp saxpy_opencl tutti-library

    sed 's/_cpu/_more/g' offset/offset.c >offset/more.c
    sed 's/_cpu/_more/; s/offset\.c/more.c/' offset/cpu.xml >offset/more.xml
    rebuilds more tutti-tables tutti-library
    TUTTI_VARIANT=offset_more run build/app
    printed_lines "offset_more 1"
    rm offset/more.*
    rebuilds tutti-tables tutti-library
    does_nothing

    # A fault fails every build until it is mended.
    sed -i 's/variant(saxpy)/variant(saxy)/' saxpy_cpu.cpp
    for _ in 1 2; do
        ! cmake --build build >"$log" 2>&1 || fail "the build passed"
        printed "did you mean 'saxpy'?"
    done
    sed -i 's/variant(saxy)/variant(saxpy)/' saxpy_cpu.cpp
    rebuilds saxpy_cpu tutti-library
    does_nothing
}
