#!/usr/bin/env bash
# Pragmas that name members of structs, the descriptors made of them, and pointers that nothing names.
source "$(dirname "$0")/../applications/lib/common.sh"

gives_right_results() {
    printed_lines "weighed: 5050 10100" "numbered: 0.5 1.5" "done on return: 5 of 5" \
        "model::flip: 'p' is a null pointer, but its members are operands"
    printed "it changed 'p->old_values', which holds for its own copy alone"
}

copy_application ../authoring/structs
cp "$applications/lib/launch.h" .
annotated=(model.hpp model.cpp weigh.cpp weigh.cl)
run "$tutti" compose main.cpp "${annotated[@]}" -o build --build
has_opencl=$(grep -q "leaving out" "$log" && echo no || echo yes)
TUTTI_VARIANT=weigh_host run build/main
gives_right_results
run "$tutti" train --budget 1 -- build/main
gives_right_results
printed "model::dawdle is passed over: its arguments hold pointers"

# A struct that is written cannot be another parameter too.
cat >twice.c <<'END'
#include <stdio.h>
typedef struct { int n, uses; int* x; } Row;
#pragma tutti interface in(from->x[from->n]) inout(to, to->x[to->n])
void add(const Row* from, Row* to);
#pragma tutti variant(add)
void add_cpu(const Row* from, Row* to) { ++to->uses; to->x[0] += from->x[0] + from->uses; }
int main(void) {
    int x = 1;
    Row rows[2] = {{1, 0, &x}, {1, 0, &x}};
    add(&rows[0], &rows[1]);
    add(&rows[1], &rows[0]);
    printf("%d\n", x);
    add(&rows[0], &rows[0]);
}
END
run "$tutti" compose twice.c -o twice --build
exits_with 1 twice/main
printed_lines 5
printed "add: 'to' is written, and is the same struct as 'from'"
sed -i 's/in(from->x\[from->n\])/in(from) ignore(from->x)/; s/from->x\[0\] + //' twice.c
run "$tutti" compose twice.c -o twice --build
exits_with 1 twice/main
printed_lines 2
printed "add: 'to' is written, and is the same struct as 'from'"

# Where the arrays are is hidden from a caller's loop.
printf '%s\n' '#include "model.hpp"' 'void f(model::Table t, int* y) { for (;;) model::weigh(t, y); }' >loop.cpp
run "$tutti" rewrite loop.cpp
printed "this loop is left alone: this argument holds pointers"

# The error does not wait for a machine that has nvcc.
echo '#pragma tutti variant(model::dawdle)
void dawdle_cuda(model::Tally, int, int*) {}' | cat model.hpp - >dawdle.cu
mkdir "$work/bin"
ln -s "$(command -v c++)" "$(command -v cc)" "$work/bin"
exits_with 1 env -u CUDA_HOME -u CUDA_PATH PATH="$work/bin" "$tutti" check model.hpp model.cpp dawdle.cu
printed "model.hpp:49:10: error: 'tally.calls' holds a host address" "leaving out dawdle.cu"

[[ $has_opencl == yes ]] || skip "OpenCL cannot be built here"
"$tutti" describe "${annotated[@]}" -o - >all.xml
run xmllint --noout --schema "$applications/../../descriptors/component.xsd" all.xml
sed -i 's,<component[^>]*>,&<implementation name="main" source="main.cpp"/>,' all.xml
run "$(tutti_without_clang)" compose all.xml -o described --build
skip_without_opencl_device
for program in build/main described/main; do
    TUTTI_VARIANT=weigh_opencl run "$program"
    gives_right_results
done
