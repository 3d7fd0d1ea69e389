#!/usr/bin/env bash
# What `tutti rewrite` wraps, what it leaves, and what it does to the file.
source "$(dirname "$0")/../applications/lib/common.sh"

copy_application ../authoring/rewriting
include=-I$(dirname "$tutti")/../include
cp cases.cpp.txt cases.cpp
"$tutti" rewrite cases.cpp --flags=-DNDEBUG >cases.diff 2>"$log" || fail "$(cat "$log")"
cmp cases.cpp cases.cpp.txt || fail "the file was edited without --in-place"
sed -En 's,^ *// note: ,,p' cases.cpp | sort >"$work/expected"
sed -En 's/^cases.cpp:[0-9:]+ note: //p' "$log" | sed -E 's/ \(line [0-9]+\)$//' | sort | diff "$work/expected" - || fail "other notes"
sed -En 's,^ *// region: ,,p' cases.cpp | diff - <(sed -En 's/^\+.*tutti::Region region\((.*)\);$/\1/p' cases.diff) || fail "other regions"

# The difference is what --in-place makes, the result compiles, and a second run changes nothing.
patch -o patched.cpp cases.cpp cases.diff
chmod 750 cases.cpp
ln -s cases.cpp link.cpp
run "$tutti" rewrite link.cpp --in-place
cmp patched.cpp cases.cpp || fail "the difference is not what was done"
[[ -L link.cpp && $(stat -c %a cases.cpp) == 750 ]] || fail "the link or the permissions were lost"
run c++ -fsyntax-only -Wshadow -Werror "$include" cases.cpp
run "$tutti" rewrite cases.cpp --in-place
printed "there is nothing to rewrite" "it is in a region already"

# C, with tabs, a byte order mark and CRLF.
printf '%s\r\n' $'\xEF\xBB\xBF#define _GNU_SOURCE' '#include "steps.h"' 'int f(int n, int* region) {' \
    $'\tfor (int k = 0; k < n; ++k)' $'\t\tbump(n, region); // again' $'\tunknown();' \
    $'\tfor (;;) { bump(n, region); if (n) return 1; }' '}' >saved.c
run "$tutti" rewrite saved.c --in-place
printed "saved.c:7:2: note: this loop is left alone: this jump would pass the end of the region (line 7)"
printf '%s\r\n' $'\xEF\xBB\xBF#define _GNU_SOURCE' '#include "steps.h"' '#include <tutti/region.h>' \
    'int f(int n, int* region) {' $'\t{' $'\t\ttutti_region* region_2 = tutti_region_begin();' \
    $'\t\ttutti_region_add(region_2, region, n * sizeof *region);' $'\t\tfor (int k = 0; k < n; ++k)' \
    $'\t\t\tbump(n, region); // again' $'\t\ttutti_region_end(region_2);' $'\t}' $'\tunknown();' \
    $'\tfor (;;) { bump(n, region); if (n) return 1; }' '}' | diff - saved.c || fail "the layout was not kept"

echo 'void g(int* a) { for (;;) bump(1, a) }' | cat steps.h - >broken.c
exits_with 1 "$tutti" rewrite broken.c --in-place
printed "error: expected ';' after expression; nothing can be proved"
echo 'int main(void) { return 0; }' >none.c
exits_with 1 "$tutti" rewrite none.c
printed "includes no annotated header"

# Interfaces that descriptors have are found through the main descriptor.
mkdir described && cd described && copy_application small
printf '%s\n' '#include "components.hpp"' 'void f(float* x, float* y) { for (;;) saxpy(8, 2, x, y); }' >loop.cpp
run "$tutti" rewrite loop.cpp
printed "tutti::Region region(x, 8, y, 8);"
