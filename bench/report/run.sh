#!/usr/bin/env bash
# usage: run.sh PATH/TO/tutti [CALLS]
# What a report costs for a made-up trace, of a million calls and as many copies unless CALLS says otherwise.
set -euo pipefail
export LC_ALL=C

tutti=$(realpath "${1:?usage: $0 PATH/TO/tutti [CALLS]}")
calls=${2:-1000000}
here=$(dirname "$(realpath "$0")")
tests=$here/../../test/report
python=/usr/bin/python3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"${CC:-cc}" -O2 "$here/../compose/measure.c" -o "$work/measure"
"$python" -B "$tests/samples.py" "$tutti" "$work" "$calls"

megabytes() {
    stat -c %s "$1" | awk '{ printf "%.2f MB", $1 / 1e6 }'
}

TIMEFORMAT='%U %S'
{ time TUTTI_HOME=$work/home "$work/measure" 1 "$tutti" report "$work/trace.json" -o "$work/report.html" \
    >"$work/measured" 2>&3; } 3>&2 2>"$work/cpu"
read -r wall_ms peak_mb < <(tail -n 1 "$work/measured")
echo "trace:  $calls calls, $(megabytes "$work/trace.json")"
awk -v wall_ms="$wall_ms" -v peak_mb="$peak_mb" \
    '{ printf "report: %.1f s, of CPU time %.1f s, and %.0f MB of memory\n", wall_ms / 1e3, $1 + $2, peak_mb }' "$work/cpu"
echo "page:   $(megabytes "$work/report.html")"
if command -v chromedriver >/dev/null && "$python" -c 'import selenium' 2>/dev/null; then
    echo "        $("$python" -B "$tests/browser.py" "$work/report.html")"
else
    echo "There is no chromium-driver or python3-selenium, so the page is not loaded."
fi
