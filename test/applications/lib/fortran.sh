# shellcheck shell=bash
command -v gfortran >/dev/null || skip "gfortran is not on PATH"
unset FC
export FFLAGS="-Wall -Wextra -Werror"
