#!/usr/bin/env bash
# Descriptors say all that pragmas do, so a program can be composed from them where there is no Clang.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/mixed.sh
source "$applications/../authoring/lib/mixed.sh"

command -v nvcc >/dev/null || mapfile -t annotated < <(printf '%s\n' "${annotated[@]}" | grep -v '\.cu$')
run "$tutti" describe "${annotated[@]}" count.xml described.xml -o xml
printed_lines "wrote xml/physics__advance.xml" "wrote xml/count.xml"
run xmllint --noout --schema "$applications/../../descriptors/component.xsd" xml/*.xml
run cat xml/physics__advance.xml xml/add_up.xml
printed 'name="physics::advance"' 'range="4,1024,1"' 'split="n"' 'noexcept="true"' 'reduce="+ : sum"' 'expr="n >= 3"'

run "$tutti" describe "${annotated[@]}" count.xml described.xml -o xml
printed_lines "kept xml/shift.xml"
echo '<!-- mine -->' >>xml/shift.xml
rm xml/count.xml
exits_with 1 "$tutti" describe "${annotated[@]}" count.xml described.xml -o xml
printed "'xml/shift.xml' exists, and says something else"
[[ ! -e xml/count.xml ]] || fail "a failed run wrote something"
grep -q mine xml/shift.xml || fail "a descriptor was overwritten"
exits_with 1 "$tutti" describe described.c
printed "no '#pragma tutti' line"

"$tutti" describe "${annotated[@]}" count.xml described.xml -o - >all.xml
sed -i 's,<component[^>]*>,&<implementation name="main" source="main.cpp"/>,' all.xml
without_clang=$(tutti_without_clang)
run "$without_clang" compose all.xml -o build --build
gives_right_results build/main
exits_with 1 "$without_clang" compose main.cpp physics.hpp physics.cpp
printed "needs tutti-clang" "'tutti describe'"
