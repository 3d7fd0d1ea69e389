#!/usr/bin/env bash
# Each line of a file in messages/ that is followed by `// error: TEXT` must draw that error, and no other may draw any.
cases=$(realpath "$(dirname "$0")/messages")
source "$(dirname "$0")/../applications/lib/common.sh"

for file in "$cases"/*.txt; do
    name=$(basename "$file" .txt)
    cp "$file" "$name"
    exits_with 1 "$tutti" check "$name"
    awk '!sub(/^\/\/ error: /, "") { line = FNR; next } { print line ": " $0 }' "$name" | sort >"$work/expected"
    sed -En "s/^$name:([0-9]+):[0-9]+: error: /\1: /p" "$log" | sort | diff "$work/expected" - || fail "other errors"
done
