#!/usr/bin/env bash
# A layout is made anew when its operand's shape changes, though neither its length nor its elements do.
source "$(dirname "$0")/../applications/lib/common.sh"

cat >main.cpp <<'END'
#include <tutti/region.h>
#include <tutti/variant.h>
#include <cstdio>

struct Shape { int n, d; };
struct Table { int n, d, round; const int* p; };
struct Packed { int n : 8, d : 8; const int* p; };

int preparations = 0;
void keep(int d) { *tutti::keep_memory<int>(1) = d; ++preparations; }

// Each gives the `d` that it was prepared with.
#pragma tutti interface in(p[n * d]) out(y)
void flat(int n, int d, int round, const int* p, int* y);
void prepare_flat(int, int d, int, const int*, int*) { keep(d); }
#pragma tutti variant(flat) prepare(prepare_flat: p)
void flat_cpu(int, int, int, const int*, int* y) { *y = tutti::prepared<int>(); }

#pragma tutti interface in(p[n][d][1]) out(y)
void cube(int n, int d, const int* p, int* y);
void prepare_cube(int, int d, const int*, int*) { keep(d); }
#pragma tutti variant(cube) prepare(prepare_cube: p)
void cube_cpu(int, int, const int*, int* y) { *y = tutti::prepared<int>(); }

#pragma tutti interface in(p[d / 2]) out(y)
void halved(int d, const int* p, int* y);
void prepare_halved(int d, const int*, int*) { keep(d); }
#pragma tutti variant(halved) prepare(prepare_halved: p)
void halved_cpu(int, const int*, int* y) { *y = tutti::prepared<int>(); }

#pragma tutti interface in(p[s.n * s.d]) out(y)
void shaped(Shape s, const int* p, int* y);
void prepare_shaped(Shape s, const int*, int*) { keep(s.d); }
#pragma tutti variant(shaped) prepare(prepare_shaped: p)
void shaped_cpu(Shape, const int*, int* y) { *y = tutti::prepared<int>(); }

#pragma tutti interface in(t->p[t->n * t->d]) out(y)
void table(const Table* t, int* y);
void prepare_table(const Table* t, int*) { keep(t->d); }
#pragma tutti variant(table) prepare(prepare_table: t->p)
void table_cpu(const Table*, int* y) { *y = tutti::prepared<int>(); }

#pragma tutti interface in(t.p[t.n * t.d]) out(y)
void packed(const Packed& t, int* y);
void prepare_packed(const Packed& t, int*) { keep(t.d); }
#pragma tutti variant(packed) prepare(prepare_packed: t.p)
void packed_cpu(const Packed&, int* y) { *y = tutti::prepared<int>(); }

int main() {
    int p[6] = {};
    const tutti::Region region(p, 6);
    static Packed small;
    small.p = p;
    int round = 0;
    for (const int d : {2, 2, 3, 3}) {
        int y[6] = {};
        const Table whole = {6 / d, d, ++round, p};
        small.n = 6 / d;
        small.d = d;
        flat(6 / d, d, round, p, y);
        cube(6 / d, d, p, y + 1);
        shaped({6 / d, d}, p, y + 2);
        table(&whole, y + 3);
        packed(small, y + 4);
        halved(d, p, y + 5);
        std::printf("round %d: %d%d%d%d%d%d after %d\n", round, y[0], y[1], y[2], y[3], y[4], y[5], preparations);
    }
}
END
run "$tutti" compose main.cpp --build
run ./main
printed_lines "round 1: 222222 after 6" "round 2: 222222 after 6" "round 3: 333333 after 12" \
    "round 4: 333333 after 12"
