#!/usr/bin/env bash
# A first run that outlasts the budget, as the build of a kernel may, does not end a verification.
source "$(dirname "$0")/../applications/lib/common.sh"

cat >slow.c <<'END'
#include <unistd.h>

#pragma tutti interface out(x[n]) range(n: 1, 4)
void fill(int n, int* x) {
    static int has_started;
    sleep(has_started++ ? 0 : 4);
    for (int i = 0; i < n; ++i) {
        x[i] = i;
    }
}
END
run "$tutti" verify --library slow slow.c --budget 4
printed "fill: 4 points"
