#!/usr/bin/env bash
# `compose --models` makes a program that chooses well with no store; `--drop-losers` keeps what it needs.
source "$(dirname "$0")/lib/common.sh"
source "$applications/lib/chooser.sh"
export CFLAGS="$CFLAGS -Wpedantic"

chooses_well() {
    TUTTI_HOME=$work/elsewhere TUTTI_LEARN=off run ./main 4 4000
    [[ $(<"$log") == "marks: 2 20" ]] || fail "the built-in models did not decide"
}

exits_with 2 "$tutti" compose main.xml --drop-losers
exits_with 1 "$tutti" compose main.xml --models absent
exits_with 1 "$tutti" compose main.xml --models "$TUTTI_HOME" -o unwritten
printed "no model in"
[[ ! -e unwritten ]] || fail "a failed compose wrote something"

write_models
# Longer than a C99 string, and full of what C must escape.
printf '{"format": 1, "context": ["bytes"], "models": [{"device": "cuda: %s", "activity": "upload",
    "threads": 1, "cells": [{"at": [1], "seconds": [1]}]}]}' "$(printf '??/ é \\" %.0s' {1..1000})" >"$store/links.json"
run "$tutti" compose main.xml --models "$TUTTI_HOME" --build
not_printed "no model"
not_printed "not used"
chooses_well
run env -u TUTTI_HOME -u HOME -u XDG_DATA_HOME ./main 4000
[[ $(<"$log") == "marks: "+([0-9]) ]] || fail "a run with no home folder was noisy"

cp tutti-glue/tutti-tables.c "$work/tables.c"
run "$tutti" models export trained.json
cp -R "$store" "$TUTTI_HOME/models/second"
for source in "$TUTTI_HOME/models" "$store/" "$TUTTI_HOME/models/second" trained.json; do
    run "$tutti" compose main.xml --models "$source"
    cmp tutti-glue/tutti-tables.c "$work/tables.c" || fail "$source gave other models"
done
mv "$store" "$TUTTI_HOME/models/first"
exits_with 1 "$tutti" compose main.xml --models "$TUTTI_HOME"
printed "not of this one: first, second"
mv "$TUTTI_HOME/models/first" "$store"

# What a run learns is stored alone, and leaves the rest of the built-in model in use.
TUTTI_HOME=$work/elsewhere TUTTI_VARIANT=pick_small run ./main 4 4 4
[[ $(grep -o '"at"' "$work/elsewhere/models/$machine"/pick/*.json | wc -l) == 1 ]] || fail "built-in samples were stored"
chooses_well

run make CFLAGS="$CFLAGS -O1"
chooses_well

# The makefile notices models that arrive, and repeats the options.
mv "$(file_of pick_slow)" "$work/"
run "$tutti" compose main.xml --models "$TUTTI_HOME" --drop-losers --build
printed "no model is built in for pick_slow: untrained"
printed_lines "tutti: note: leaving out pick_team, pick_large:STEP=1, pick_large:STEP=3: never the fastest"
write_model pick_slow "1000 + 10 * n"
touch -d '1 minute ago' tutti-glue/composed.mk
find . -maxdepth 1 -type f \( -name '*.c' -o -name '*.xml' \) -exec touch -d '2 minutes ago' {} +
run make
printed "leaving out pick_slow, pick_team, pick_large:STEP=1, pick_large:STEP=3: never"
run make
printed_lines "make: Nothing to be done for 'all'."
chooses_well
run nm main
not_printed run_pick_slow
not_printed run1_pick_large
for variant in pick_small pick_close pick_large:STEP=2; do
    grep -q "\"$variant\", TUTTI_CPU, \"$(fingerprint_of "$variant")\"" tutti-glue/tutti-tables.c || fail "$variant changed"
done

# Verification needs every variant, and must not leave the program without its models.
cp tutti-glue/tutti-tables.c "$work/tables.c"
"$tutti" verify main.xml --budget 0.2 >"$log" 2>&1 || true
printed "pick: "
cmp tutti-glue/tutti-tables.c "$work/tables.c" || fail "verification changed the program"
chooses_well
LAUNCHER="kill -INT 0;" setsid -w env --default-signal=INT "$tutti" train main.xml >"$log" 2>&1 || true
grep -q -- --models= makefile || fail "an interrupted training took the models from the makefile"
# shellcheck disable=SC2016 # for the inner shell
exits_with 1 sh -c '"$1" models >/dev/full' _ "$tutti"

drops() {
    run "$tutti" compose main.xml --models "$TUTTI_HOME" --drop-losers
    printed "$@"
    write_models
}

# A constrained winner cannot stand in for the last variant that takes every call.
write_model pick_large:STEP=2 0.01
write_model pick_close "2 * n"
drops "leaving out pick_slow, pick_close, pick_team, pick_large:STEP=1, pick_large:STEP=3: never"

# A winner on many threads says nothing of one core.
write_model pick_team "n / 8" 16
drops "leaving out pick_slow, pick_large:STEP=1, pick_large:STEP=3: never"

sed -i 's/"format": 1,/& "fault": "it crashed",/' "$(file_of pick_small)"
drops "leaving out pick_small: failed in training"

write_models 256
drops "every variant stays"

echo "/* changed */" >>slow.c
drops "no model is built in for pick_slow: stale" "leaving out pick_team,"

echo '#define FAVOURITE "pick_team"' >>slow.c
drops "leaving out pick_large:STEP=1,"

# A loser's source may do more than define the loser.
printf '%s\n' '#include <stdio.h>' '__attribute__((constructor)) static void greet(void) { puts("hello"); }' >>slow.c
run "$tutti" compose main.xml
cp tutti-glue/tutti-tables.c "$work/first-tables.c"
write_models
run "$tutti" compose main.xml --models "$TUTTI_HOME" --drop-losers --build
printed "leaving out pick_slow"
run ./main 4
printed_lines hello

mkdir -p "$TUTTI_HOME/cache/$machine"
echo '{}' >"$TUTTI_HOME/cache/$machine/buses.json"
run "$tutti" models forget --all
rm -r "$TUTTI_HOME/models/second"

exits_with 1 "$tutti" compose main.xml --models "$TUTTI_HOME"
not_printed damaged
