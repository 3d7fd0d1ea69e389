#!/usr/bin/env bash
# A layout is made anew when its operand's shape changes, though its length does not; and only then.
source "$(dirname "$0")/../applications/lib/common.sh"

# Prints a component whose variant gives the value of $4 that it was prepared with. $1 is its name, $2 its
# parameters, and $3 the clause for the array, which is $5 or else p.
component() {
    cat <<END
#pragma tutti interface $3 out(y)
void $1($2, int* y);
void prepare_$1($2, int* y) { *(int*)tutti_keep_memory(sizeof(int)) = (int)($4); ++preparations; }
#pragma tutti variant($1) prepare(prepare_$1: ${5:-p})
void $1_cpu($2, int* y) { *y = *(int*)tutti_prepared(); }
END
}

{
    cat <<'END'
#include <stdio.h>
#include <tutti/region.h>
#include <tutti/variant.h>
typedef struct { int n, d, round; } Shape;
typedef struct { int n : 8, sides[2], round; const int* p; } Table;
static int preparations = 0;
END
    component flat 'int n, int d, int round, const int* p' 'in(p[n * d])' d
    component cube 'int n, int d, const int* p' 'in(p[n][d][1])' d
    component odd 'double d, const int* p' 'in(p[(int)d | 1])' d
    component by_value 'Shape s, const int* p' 'in(p[s.n * s.d])' s.d
    component by_operand 'const Shape* s, const int* p' 'in(s, p[s->n * s->d])' 's->d'
    component by_element 'const int* d, const int* p' 'in(d, p[*d / 2])' '*d'
    component table 'const Table* t' 'in(t->p[t->n * t->sides[1]])' 't->sides[1]' 't->p'
    component guarded 'int d, const int* ends, const int* p' 'in(ends[0], p[d > 9 ? ends[d] : d / 2])' d
    cat <<'END'
int main(void) {
    int p[6] = {0};
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, p, sizeof p);
    for (int round = 1; round <= 4; ++round) {
        const int d = round <= 2 ? 2 : 3;
        const Shape s = {6 / d, d, round};
        const Table t = {(signed char)(6 / d), {round, d}, round, p};
        int y[8] = {0};
        flat(s.n, d, round, p, y);
        cube(s.n, d, p, y + 1);
        odd(d, p, y + 2);
        by_value(s, p, y + 3);
        by_operand(&s, p, y + 4);
        by_element(&d, p, y + 5);
        table(&t, y + 6);
        guarded(d, NULL, p, y + 7);
        for (int i = 0; i < 8; ++i) printf("%d", y[i]);
        printf(" after %d\n", preparations);
    }
    tutti_region_end(region);
}
END
} | tee main.c >main.cpp

export CFLAGS="$CFLAGS -Wno-unused-parameter" CXXFLAGS="$CXXFLAGS -Wno-unused-parameter"
for language in c cpp; do
    run "$tutti" compose "main.$language" -o "$language" --build
    run "$language/main"
    printf '%s\n' '22222222 after 8' '22222222 after 8' '33333333 after 16' '33333333 after 16' | diff - "$log" ||
        fail "a state was stale, or was made too often"
done
