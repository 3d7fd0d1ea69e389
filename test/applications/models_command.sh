#!/usr/bin/env bash
# `tutti models` lists, shows, exports, imports and forgets.
source "$(dirname "$0")/lib/common.sh"
source "$applications/lib/chooser.sh"

run "$tutti" models
printed "There are no models"
exits_with 1 "$tutti" models export none.json
run "$tutti" models --help
printed list show export import forget Example
exits_with 2 "$tutti" models forget
exits_with 2 "$tutti" models forget pick ""
exits_with 2 "$tutti" models forget pick --all
exits_with 2 "$tutti" models show
exits_with 2 "$tutti" models show pick --at n=many

write_models 4096
echo '{"format": 1, "context": ["bytes"], "models": [{"device": "cuda: X", "activity": "upload", "threads": 1,
    "cells": [{"at": [4096], "seconds": [2e-5, 2e-5, 2e-5]}]}]}' >"$store/links.json"
old=$store/pick/pick_slow-0123456789abcdef.json
sed "s/$(fingerprint_of pick_slow)/0123456789abcdef/" "$(file_of pick_slow)" >"$old"
touch -d '2001-02-03 04:05' "$old"
sed -i 's/"format": 1,/& "fault": "it crashed\\u001b[2J\\n{}",/' "$(file_of pick_team)"
run "$tutti" models
printed_lines "$machine (this machine)"
matches 'pick_small +host +13 points .* n 1\.\.4096$'
matches 'pick_slow +host +13 points +2001-02-03 04:05 .*older version'
printed 'failed in training: it crashed\x1b[2J\x0a{}'

run "$tutti" models show pick
matches '^  1 .* 1 ms \*'
matches '^  4096 .* 500 ms \*'
matches 'pick_large:STEP=2 overtakes pick_small near n=(9[5-9]|10[0-5])$'
run "$tutti" models show pick --at n=64
matches '^  64 .* 64 ms \*'
not_printed overtakes
run "$tutti" models show pick --at n=1e12
matches ' ~[0-9]'
run "$tutti" models show --links
printed "cuda: X" "20 µs"
exits_with 1 "$tutti" models show pikc
printed "did you mean 'pick'?"
exits_with 1 "$tutti" models show pick --at size=3
printed "they depend on n"

mkdir "$store/blend"
echo '{"format": 1, "interface": "blend", "variant": "b", "fingerprint": "1", "context": ["n"], "hints": ["k"], "models": [
    {"device": "host", "activity": "run", "threads": 4, "category": "mode=2", "cells": [{"at": [8, 3], "seconds": [2]}]},
    {"device": "host", "activity": "run", "threads": 1, "cells": [{"at": [8, 3], "seconds": [5]}]}]}' >"$store/blend/b-1.json"
run "$tutti" models show blend --at mode=2
printed "blend with mode=2" "2 s (4t)" "the hint k has had only one value"
not_printed "5 s"

# Exports
echo mine >notes.json
exits_with 1 "$tutti" models export notes.json
[[ $(<notes.json) == mine ]] || fail "an export replaced the user's file"
run "$tutti" models export all.json blend
printed "exported 2 files"
run "$tutti" models export all.json
run "$tutti" models
cp "$log" "$work/listing"
run "$tutti" models forget --all
run "$tutti" models import all.json
printed "imported 10 of 10 files"
run "$tutti" models
cmp "$log" "$work/listing" || fail "the import differs from what was exported"
before=$(snapshot)
run "$tutti" models import all.json
printed "imported 0 of 10 files"
[[ $(snapshot) == "$before" ]] || fail "a second import changed something"

write_model pick_small 7 1 2
echo '{"format": 2}' >"$(file_of pick_close)"
run "$tutti" models import all.json
printed "left alone: a newer Tutti wrote it"
[[ $(<"$(file_of pick_close)") == '{"format": 2}' ]] || fail "a newer file was replaced"
run "$tutti" models show pick
matches '^  1 .* 7 ms \*'
matches '^  64 .* 64 ms \*'
rm "$(file_of pick_close)"

# Refuses bad.json with that message, and writes nothing.
refuses() {
    TUTTI_HOME=$work/untouched exits_with 1 "$tutti" models import bad.json
    printed "$1"
    [[ ! -e $work/untouched ]] || fail "a refused import wrote something"
}
head -c 2000 all.json >bad.json
refuses "cut short"
cp "$store/links.json" bad.json
refuses "not an export"
sed '1s/"format": 1/"format": 2/' all.json >bad.json
refuses "a newer Tutti"
sed '/pick_team/s/"seconds":\[/&-/' all.json >bad.json
refuses "impossible sample"
sed "/pick_team/s|$machine|../outside|" all.json >bad.json
refuses "no name for a machine"
truncate -s 1G bad.json
refuses "larger than"

sed 's|"interface":"blend"|"interface":"../../é"|' all.json >odd.json
TUTTI_HOME=$work/odd run "$tutti" models import odd.json
[[ $(find "$work/odd/models/$machine" -name b-1.json) ]] || fail "a name led out of the machine's folder"
TUTTI_HOME=$work/odd run "$tutti" models show ../../é

sed "s/$machine/elsewhere/" all.json >theirs.json
TUTTI_HOME=$work/other run "$tutti" models import theirs.json
printed "add --as-this-machine"
TUTTI_HOME=$work/other exits_with 1 "$tutti" models show pick
TUTTI_HOME=$work/other run "$tutti" models import theirs.json --as-this-machine
TUTTI_HOME=$work/other TUTTI_LEARN=off run ./main 4 4000
printed_lines "marks: 2 20"

# Forgetting
run "$tutti" models forget --stale
[[ ! -e $old && -e $(file_of pick_slow) ]] || fail "--stale did not remove just the older version"
exits_with 1 "$tutti" models forget pick pick_smal
printed "did you mean 'pick_small'?"
run "$tutti" models forget pick pick_large
printed "forgot 3 files"
echo "/* changed */" >>slow.c
run "$tutti" models list main.xml
matches 'pick_slow +stale'
matches 'pick_small +current'
matches 'pick_large:STEP=2 +untrained'
run "$tutti" models forget pick
[[ -e $store/links.json && -e $store/blend/b-1.json ]] || fail "more than one interface was forgotten"
run "$tutti" models forget --all
[[ -z $(snapshot) ]] || fail "--all left something"
