#!/usr/bin/env bash
# A region, in a program that a C compiler builds.
source "$(dirname "$0")/lib/common.sh"

copy_application small
sed -i 's/main\.cpp/main.c/' main.xml
cat >main.c <<'END'
#include <stdio.h>

#include "peppher.h"

int main(void) {
    float x[] = {1, 2};
    float y[] = {10, 20};
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, x, sizeof x);
    tutti_region_add(region, y, sizeof y);
    saxpy(2, 3, x, y);
    tutti_fetch(y, sizeof y);
    printf("inside: %g %g\n", y[0], y[1]);
    tutti_modify(x, sizeof x);
    x[0] = 100;
    saxpy(2, 1, x, y);
    tutti_region_end(region);
    printf("after: %g %g\n", y[0], y[1]);
    return 0;
}
END
CFLAGS="$CFLAGS -std=c99 -Wpedantic" run "$tutti" compose main.xml --build
run ./main
printed_lines "inside: 13 26" "after: 113 28"
