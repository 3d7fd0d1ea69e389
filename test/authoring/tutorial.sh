#!/usr/bin/env bash
# Follows docs/tutorial.md: saves each named file, applies each difference, and runs each command.
# Each line after a command must be part of what it prints.
source "$(dirname "$0")/../applications/lib/common.sh"
unset CFLAGS CXXFLAGS CMAKE_PREFIX_PATH
PATH=$(dirname "$tutti"):$PATH

block=
commands=0
while IFS= read -r line <&3; do
    if [[ -z $block && $line =~ ^\`([^\`]+)\`:$ ]]; then
        file=${BASH_REMATCH[1]}
    elif [[ -z $block && $line == '```'* ]]; then
        block=${line:3}
        : >"$work/block"
    elif [[ $line == '```' ]]; then
        case $block in
            diff) run patch --unified --strip=0 --input="$work/block" ;;
            cpp | cmake) cp "$work/block" "$file" ;;
        esac
        block=
    elif [[ $block == console && $line == '$ '* ]]; then
        run bash -ec "${line:2}"
        ((++commands))
    elif [[ $block == console ]]; then
        printed "$line"
    elif [[ -n $block ]]; then
        printf '%s\n' "$line" >>"$work/block"
    fi
done 3<"$applications/../../docs/tutorial.md"
((commands >= 9)) || fail "only $commands commands were found"
