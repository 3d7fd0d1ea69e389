# shellcheck shell=bash
# The application in generic/: a template with two instances, and interfaces over containers.

# $1 ends the names of the variants to use, and $2 is the digit that they mark their work with.
check_generic() {
    TUTTI_VARIANT=axpy_$1,weigh_$1 run ./main
    printed_lines "float: 10.25 20.5, by ${2}04" "long: 2199023255553 7, by ${2}08" \
        "weighed: 123 456, 1579" "again: 23 56, 1658" "blocks: 4 3 3"
}
