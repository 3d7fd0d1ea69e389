# shellcheck shell=bash
# The application in peppher/, as the original composition tool's users wrote them.

# Runs it on the variant $1 of `scale`, which marks its work with the number $2.
check_scale() {
    TUTTI_VARIANT=$1 run ./vector_scal
    printed_lines "scaled 3 4.5 1501.5, by $2" "marks: $2 -7" "squared norm 30"
}
