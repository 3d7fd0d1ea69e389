#!/usr/bin/env bash
# usage: replay.sh TARGET PROGRAM
# Runs a target on its seeds. After a failure, the last file that is named is the one at fault.
set -euo pipefail
seeds=$(mktemp -d)
trap 'rm -rf "$seeds"' EXIT
"$(dirname "$0")/seeds.sh" "$1" "$seeds"
"$2" "$seeds"/*
