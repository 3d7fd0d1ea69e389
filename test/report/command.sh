#!/usr/bin/env bash
# What `tutti report` does with too little, with the wrong files, and with files in its way.
here=$(realpath "$(dirname "$0")")
source "$(dirname "$0")/../applications/lib/common.sh"

says() {
    local text
    for text in "${@:2}"; do
        grep -qF -- "$text" "$1" || fail "$1 does not say '$text'"
    done
}

run "$tutti" report
printed_lines "wrote report.html"
says report.html "There are no models" "tutti train" "tutti probe" "TUTTI_TRACE=run.json"
[[ ! -e $TUTTI_HOME ]] || fail "a report made a store"

python3 -B "$here/samples.py" "$tutti" "$work" 10
mv "$work/trace.json" .
run "$tutti" report
says report.html "<code>--machine</code> shows those of 4-cpus-00000000"
run "$tutti" report --machine 4-cpus-00000000
says report.html "overtakes it near n=" "Latency of memory" "TUTTI_TRACE=run.json"
exits_with 1 "$tutti" report --machine 4-cpus-00000001
printed "did you mean '4-cpus-00000000'?"

run "$tutti" report trace.json -o run.html
says run.html "80% of their time copying" "overtakes it near n="
! grep -q 'class="warning"' run.html || fail "a whole trace has a warning"
"$tutti" report <(cat trace.json) -o - | cmp - run.html || fail "pipes give another page"

head -c -200 trace.json >cut.json
run "$tutti" report cut.json
says report.html "The trace breaks off" "80% of their time copying"
sed 's/"dropped_events":0/"dropped_events":1234/' trace.json >full.json
run "$tutti" report full.json
says report.html "lacks 1,234 later events"
grep -v '"blur"' trace.json >one.json
echo '{' | tee "$TUTTI_HOME"/models/*/blur/loop-*.json
run "$tutti" report one.json
says report.html "1 component that this run did not call" "loop-0000000000000000.json is not used"
TUTTI_HOME=$work/empty run "$tutti" report trace.json
says report.html "The store has no times for it" "80% of their time copying"

cp trace.json before.json
sed '9s/"dur":/"dur"/' trace.json >damaged.json
cp run.html before.html
exits_with 1 "$tutti" report damaged.json -o run.html
grep -qE '^damaged.json:9:[0-9]+: error: the trace is damaged' "$log" || fail "the fault has no place"
cmp run.html before.html || fail "a failed run changed the page"
exits_with 1 "$tutti" report absent.json -o new.html
printed_lines "tutti: error: cannot read 'absent.json': No such file or directory"
exits_with 1 "$tutti" report "$work" -o new.html
printed "Is a directory"
exits_with 1 "$tutti" report run.html -o new.html
printed "name a file that a program wrote under TUTTI_TRACE"
[[ ! -e new.html ]] || fail "a failed run wrote a page"
exits_with 1 "$tutti" report -o trace.json
printed "'trace.json' exists, and is no earlier report"
cmp trace.json before.json || fail "the trace was overwritten"
exits_with 1 "$tutti" report -o "$work"
printed "is no plain file"
exits_with 1 "$tutti" report -o absent/run.html
printed "cannot write 'absent/run.html'"
exits_with 2 "$tutti" report trace.json cut.json
exits_with 2 "$tutti" report ""
exits_with 2 "$tutti" report -o ""
run "$tutti" --complete report --ma
printed_lines --machine
