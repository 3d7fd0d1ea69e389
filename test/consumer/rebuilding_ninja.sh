#!/usr/bin/env bash
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/project.sh
source "$applications/../consumer/lib/project.sh"
# shellcheck source=lib/rebuilding.sh
source "$applications/../consumer/lib/rebuilding.sh"

check_rebuilding "Ninja"
