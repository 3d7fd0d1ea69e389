# shellcheck shell=bash
# The application in containers/, which passes every kind of operand.

check_sums() {
    TUTTI_VARIANT=$1 run ./main
    printed_lines "step 1: 3 18" "step 10: 12 144" "moved: 105 51" "plain: 11 15"
    printed "refused: " 4294967296
}
