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

write_model pick_small n
cp "$file" "$work/earlier"
mapfile -t sizes < <(seq 3 37 4000)

# A save that runs out of room part of the way through.
run env --ignore-signal=XFSZ LARGEST_FILE_AT_EXIT=1024 ./main "${sizes[@]}"
printed "what this run learnt is not kept"
cmp "$file" "$work/earlier" || fail "a failed save harmed the earlier file"

# The draft is a full pipe, which holds the program inside its save until it is killed.
draft=$store/pick/.draft
mkfifo "$draft"
exec 3<>"$draft"
dd if=/dev/zero of="$draft" bs=4096 oflag=nonblock 2>/dev/null || true
./main "${sizes[@]}" 3>&- >/dev/null &
program=$!
until [[ $(find "/proc/$program/fd" -lname "$draft" 2>/dev/null) ]]; do
    kill -0 "$program" || fail "the program ended without saving"
    sleep 0.05
done
kill -KILL "$program"
exits_with 137 wait "$program"
exec 3>&-
cmp "$file" "$work/earlier" || fail "a kill harmed the earlier file"

# On a disk, such a kill leaves part of a draft.
rm "$draft"
head -c 100 "$file" >"$draft"
run ./main "${sizes[@]}"
not_printed note
! cmp -s "$file" "$work/earlier" || fail "the killed run keeps others from saving"
[[ ! -e $draft ]] || fail "the killed run's draft is still there"
