#!/usr/bin/env bash
source "$(dirname "$0")/lib/rebuilding.sh"

check_rebuilding "Unix Makefiles"
