# shellcheck shell=bash disable=SC2154
# The application in structs/: members as operands, of structs that are passed by value and by pointer.

copy_structs() {
    copy_application structs
    cp "$applications/lib/launch.h" .
}

# $1 is the variants' suffix.
check_structs_on() {
    TUTTI_VARIANT=spmv_$1,heat_$1,add_up_$1 run ./main
    printed_lines "product: 210 300" "changed: 250 300" "plate: 0 2 -1 / 20 22 -1" \
        "steps: 2, pitch: 3, own cells: 1, without title: 2" "sums: 2550 12750 2500 12500"
}

check_verification_of_structs() {
    run "$tutti" verify -- ./main
    printed_lines "steps: 2, pitch: 3, own cells: 1, without title: 2" "sums: 2550 12750 2500 12500"
    SKIP_A_STEP=1 exits_with 1 "$tutti" verify -- ./main
    printed "differs from 'heat_host': d"
}
