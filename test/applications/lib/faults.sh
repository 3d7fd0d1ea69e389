# shellcheck shell=bash
# For tests of the application whose suspects do wrong what FAULT says. Needs common.sh.
# shellcheck disable=SC2154 # common.sh sets them

# shellcheck disable=SC2034 # for the tests
readonly right_results='y[5] = 10, sums[999] = 1004, count = 12, grid[1][2] = 6'

copy_faults() {
    copy_application faults
    mkdir ../lib
    cp "$applications/lib/launch.h" ../lib
    ulimit -c 0
}

# $1 is a device's variant, in a program that has been built.
check_device_faults() {
    run ./main-train --verify --only add --budget 20
    printed "$1" agree
    FAULT=device_after exits_with 1 ./main-train --verify --only add --budget 1
    printed "add: variant '$1' writes outside 'y', to y[8], at n=8"
    FAULT=device_half exits_with 1 "$tutti" verify -- ./main
    printed "add: variant '$1' leaves sums[500] unwritten (500 of 1000 elements)" "$right_results"
}
