#!/usr/bin/env bash
# A file of models that is empty, cut short or newer, or a kill during a save, never costs a run.
source "$(dirname "$0")/lib/common.sh"
source "$applications/lib/chooser.sh"

export TUTTI_VARIANT=pick_small
file=$(file_of pick_small)

for bytes in 0 200; do
    write_model pick_small n
    truncate -s "$bytes" "$file"
    run "$tutti" models
    printed "not used: it is damaged"
    run ./main 3
    printed_lines "marks: 2" "tutti: note: the model $file is not used: it is damaged"
    run ./main 3
    not_printed note
done

newer='{"format": 2, "curves": []}'
echo "$newer" >"$file"
run ./main 3
printed_lines "marks: 2" "tutti: note: the model $file is not used: a newer Tutti wrote it"
run "$tutti" models forget --all
[[ $(<"$file") == "$newer" ]] || fail "a newer file was touched"

# The kernel kills the program at the byte where its save passes the limit on a file's size.
write_model pick_small n
cp "$file" "$work/earlier"
mapfile -t sizes < <(seq 3 37 4000)
ulimit -c 0
exits_with $((128 + $(kill -l XFSZ))) env --default-signal=XFSZ LARGEST_FILE_AT_EXIT=1024 ./main "${sizes[@]}"
[[ $(stat -c %s "$store/pick/.draft") == 1024 ]] || fail "the kill did not come during the save"
cmp "$file" "$work/earlier" || fail "the earlier file was harmed"
run ./main "${sizes[@]}"
not_printed note
! cmp -s "$file" "$work/earlier" || fail "the killed run keeps others from saving"
[[ ! -e $store/pick/.draft ]] || fail "the killed run's draft is still there"
