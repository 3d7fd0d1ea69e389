#!/usr/bin/env bash
# Seeded random functions, whose pointers may overlap, must print the same after `tutti rewrite` as before.
source "$(dirname "$0")/../applications/lib/common.sh"
skip_without_opencl_device

copy_application ../authoring/rewriting
sed -i '/^#pragma.*\(a\[rows\|offsets\|mesh\)/d' steps.h
RANDOM=${TUTTI_TEST_SEED:-1}
readonly function_count=150
pointers=(a b own local alias held global)

# Appends a statement to `body`. $1 is how deep it may nest.
add_statement() {
    local p=${pointers[RANDOM % ${#pointers[@]}]} q=${pointers[RANDOM % ${#pointers[@]}]} count
    case $((RANDOM % (14 + 6 * ($1 > 0)))) in
        0 | 1 | 2) body+="bump(n, $p); " ;;
        3 | 4) body+="bump(n - 1, $p + 1); " ;;
        5 | 6) body+="total(n, $p, &sum); " ;;
        7) body+="step(n, $p, spare); bump(n, spare); " ;;
        8) body+="seen += sum; " ;;
        9) body+="seen += ${p}[1]; " ;;
        10) body+="${p}[2] = seen % 7; " ;;
        11) body+="seen += peek($q); " ;;
        12) body+="{ int* t = a; a = b; b = t; } " ;;
        13) body+="alias = seen % 3 ? $q : $p; " ;;
        14) body+="if (seen % 2) { " && add_statement $(($1 - 1)) && body+="} " ;;
        *)
            body+="for (int k$1 = 0; k$1 < $((RANDOM % 4)); ++k$1) { "
            for ((count = RANDOM % 3 + 1; count > 0; --count)); do
                add_statement $(($1 - 1))
            done
            body+=$'}\n'
            ;;
    esac
}

{
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' '#include "steps.h"' 'int global[8];' \
        'static int peek(const int* x) { return x[0]; }'
    for ((function = 0; function < function_count; ++function)); do
        body=
        for _ in 1 2 3 4; do
            add_statement 2
        done
        echo "static int f$function(int n, int* a, int* b, int** holder) {"
        echo "int local[8] = {5}, spare[8] = {0}, sum = 0, seen = 0, *own = calloc(8, 4), *alias = a, *held = *holder;"
        echo "$body"
        echo "return seen + sum + a[1] + b[2] + own[2] + local[1] + spare[1] + alias[3] + held[1] + peek(global); }"
    done
    echo 'int main(void) { int x[16] = {1, 2, 3}, y[8] = {4}, *places[] = {x, x + 2, y, global};'
    for ((function = 0; function < function_count; ++function)); do
        printf '%s\n' "for (int i = 0; i < 8; ++i) printf(\"$function %d\\n\", f$function(4, places[i % 4], places[i / 2], &places[i * 3 % 4]));"
    done
    echo '}'
} >main.c

export CFLAGS=-O0 TUTTI_VARIANT=step_opencl,bump_opencl,total_opencl
run "$tutti" compose main.c steps.h steps.c --build
./main >before
"$tutti" rewrite main.c --in-place >main.diff 2>notes
(($(grep -c '^+.*tutti_region_begin' main.diff) > function_count / 2)) || fail "too little was rewritten to show anything"
(($(grep -c 'left alone: .* may be part of' notes) > 10)) || fail "too little was refused to show anything"
run make
./main | diff before - || fail "the rewritten program prints something else"
