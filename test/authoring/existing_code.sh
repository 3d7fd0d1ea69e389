#!/usr/bin/env bash
# A program of one file gains two pragmas, and nothing else changes: however it is saved, and wherever its flags are.
source "$(dirname "$0")/../applications/lib/common.sh"

mkdir -p 'my headers' build
echo 'typedef REAL real;' >'my headers/real.h'
cat >plain.c <<'END'
#include <stdio.h>

#include "real.h"

#pragma tutti interface inout(x[n]) \
    range(n: 1, 100)
static void twice(int n, real* x) {
    for (int i = 0; i < n; ++i) {
        x[i] *= 2; /* café */
    }
}

#pragma tutti variant(twice) target(openmp)
static inline void twice_wrongly(int n, real* x) {
    x[n - 1] = 7;
}

int main(void) {
    real x[] = {1, 2};
    twice(2, x);
    printf("%g in %d bytes, at line %d\n", (double)x[1], (int)sizeof x[1], __LINE__);
    return 0;
}
END
run cc -DREAL=float '-Imy headers' plain.c -o alone
run ./alone
printed_lines "4 in 4 bytes, at line 21"

goes_through_tutti() {
    TUTTI_VARIANT=twice_cpu run build/main
    printed_lines "4 in $1 bytes, at line 21"
    TUTTI_VARIANT=twice_wrongly run build/main
    printed_lines "7 in $1 bytes, at line 21"
}

exits_with 1 "$tutti" compose plain.c -o build
printed "plain.c:3:10: error: 'real.h' file not found"
run "$tutti" compose plain.c -o build --flags="-DREAL=float '-Imy headers'" --build
goes_through_tutti 4

cat >build/compile_commands.json <<END
[{"directory": "$PWD/build", "file": "../plain.c",
  "command": "cc -DREAL=double -I\"../my headers\" -MD -MF plain.d -o plain.o -c ../plain.c"}]
END
run "$tutti" compose plain.c -o build --build
goes_through_tutti 8
mv build/compile_commands.json elsewhere.json
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/; s/café/caf\xE9/; s/^#pragma tutti/  #  pragma\ttutti/' plain.c; } >saved.c
mv saved.c plain.c
run "$tutti" compose plain.c -o build -p elsewhere.json --build
goes_through_tutti 8

cat >doubtful.cpp <<'END'
#include <quadmath.h>
enum class Mode { fast, exact };
#pragma tutti interface
int f(Mode mode, int rows, int cols);
#pragma tutti variant(f) when(mode == Mode::exact) tune(BLOK: 1, 2)
int f_swapped(Mode mode, int cols, int rows) { return mode == Mode::exact ? 10 * cols + rows : 0; }
#if __GNUC__ >= 8
#pragma tutti variant(f)
#endif
int main() { return f(Mode::exact, 1, 2); }
END
[[ -e $(cc -print-file-name=include/quadmath.h) ]] || sed -i 1d doubtful.cpp
CXXFLAGS+=" -Wold-style-cast" run "$tutti" compose doubtful.cpp -o more --build
printed "'cols' is parameter 2 here, and 3 in the interface" "no source of 'f_swapped' uses 'BLOK'" "this pragma is passed over"
exits_with 12 more/main

echo '{"files": []}' >elsewhere.json
exits_with 1 "$tutti" check plain.c -p elsewhere.json
printed "'elsewhere.json' is no compilation database"
