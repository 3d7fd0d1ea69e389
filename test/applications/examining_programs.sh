#!/usr/bin/env bash
# Training and verification blame no variant for what its program or its user does.
source "$(dirname "$0")/lib/common.sh"

copy_application awkward
run "$tutti" verify main.xml --only root,total --budget 1
printed "root_one, root_other agree, but on only zeros in 'y'" "total_backwards, total_forwards agree" "they may be padding"
exits_with 1 ./main-train --verify --only tally --budget 1
printed "variant 'tally_adding' reads counts[0] before writing it"
run "$tutti" verify -- ./main cancelling

for examine in train verify; do
    for what in forced threaded; do
        run "$tutti" "$examine" -- ./main "$what"
        printed_lines "y = 9"
    done
    "$tutti" "$examine" -- ./main negative >"$log" 2>&1 || true
    printed "failed: negative" "y = -1"
    not_printed "error: root"
done

rm -r "$TUTTI_HOME/models"
DAWDLE=5000 exits_with 1 "$tutti" train -- ./main watched
printed "the program ended while 'root_other' was being tried" "ended its process with status 3"

# As Ctrl-Z and fg would.
set -m
DAWDLE=400 "$tutti" train --time-limit 2 -- ./main plain >"$log" 2>&1 &
sleep 0.3
kill -STOP -- "-$!"
sleep 3
kill -CONT -- "-$!"
wait "$!" || fail "a variant was blamed for the pause: $(cat "$log")"
run ./main plain
not_printed "failed in training"

rm -r "$TUTTI_HOME/models"
DAWDLE=100000 exits_with 1 "$tutti" train --time-limit 0.5 -- ./main plain </dev/null
printed "variant 'root_other' hung" "y = 9"
run ./main-train --help
