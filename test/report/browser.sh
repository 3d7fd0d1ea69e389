#!/usr/bin/env bash
here=$(realpath "$(dirname "$0")")
source "$(dirname "$0")/../applications/lib/common.sh"

# The system's, for which its packages are installed.
python=/usr/bin/python3
if ! command -v chromium || ! command -v chromedriver || ! "$python" -c 'import selenium'; then
    skip "this needs chromium, chromium-driver and python3-selenium"
fi
TUTTI=$tutti HOME=$work run "$python" -B "$here/browser_test.py" "${@:2}"
