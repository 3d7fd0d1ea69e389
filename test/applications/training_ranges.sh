#!/usr/bin/env bash
# Training copes with odd ranges and constraints, goes on where it stopped, and tells enums from integers.
source "$(dirname "$0")/lib/common.sh"

copy_application survey
exits_with 1 "$tutti" train main.xml --only lone,point,barred,moody
printed "lone: " "point: 1 point in " "moody: 41 points" "barred: no point in its ranges could be measured" \
    "barred_small: the arguments do not meet its constraints: n < 0" "barred_large: the arguments do not meet its constraints: n > 5000"
not_printed "out of bounds"

run ./main-train --only picky --budget 1
measured=$(sed -En 's/^picky: ([0-9]+) points? in .*/\1/p' "$log")
run ./main-train --only picky --only point --budget 1
printed "point: no point to add to the earlier 1"
grep -qE "^picky: .* the earlier $measured\b" "$log" || fail "training did not go on from its $measured points"
TUTTI_LEARN=off run ./main
printed_lines "odd sizes" oeoeoeoe

# Without its models, the journal of points is not trusted.
rm -r "$TUTTI_HOME"/models/*/point
run ./main-train --only point
printed "point: 1 point in "

run "$tutti" models forget picky
run ./main
run ./main-train --only picky --budget 1
not_printed earlier

run ./main-train --only sparse --only stepping --only undeclared --budget 6
printed "undeclared: only one value of 'how', 'letter', 'steps', 'where' was tried"
run "$tutti" models show sparse
printed "sparse with is_sorted=1" "sparse_flat overtakes sparse_steep near density=0."
run "$tutti" compose main.xml --models "$TUTTI_HOME" --drop-losers -o "$work/dropped"
printed "every variant of stepping stays: only one value of 'steps' was trained"

# The runtime leaves a division by zero as fatal as it found it.
if [[ $(uname -m) == x86_64 ]]; then
    ulimit -c 0
    exits_with 136 ./main 0
fi

rm -r "$TUTTI_HOME"/models/*/undeclared
run ./main
run cat "$TUTTI_HOME"/models/*/undeclared/*.json
printed '"hints":["how","steps","where"]' '"category":"how=3, letter=78"' '"at":[0.0,64.0,0.0]' \
    '"category":"how=40, letter=84"' '"at":[0.0,512.0,0.0]'

exits_with 1 ./main-train --only absent
printed "this program has no interface 'absent'"
exits_with 2 ./main-train --sampling best
