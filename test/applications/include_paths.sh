#!/usr/bin/env bash
# Headers in the project's own folder count as a variant's code, and a folder's name is not a flag.
source "$(dirname "$0")/lib/common.sh"

fingerprint() {
    grep -F '{"saxpy_cpu",' tutti-glue/tutti-tables.c
}

copy_application small
mv saxpy/include/bias.h .
flags='<compilation><compiler flags="-I/opt/openmpi/include"/></compilation></sourceFile>'
sed -i "s|saxpy_omp.c\"/>|saxpy_omp.c\">$flags|" saxpy/saxpy_omp.xml
sed -i "s|</sourceFiles>|<sourceFile><compilation><compiler type='link' flags='-L/opt/openmpi/lib'/></compilation></sourceFile>&|" main.xml
run "$tutti" compose main.xml --build
run nm main
printed GOMP_parallel

before=$(fingerprint)
sed -i 's/BIAS 0/BIAS 100/' bias.h
run make
[[ $(fingerprint) != "$before" ]] || fail "a changed header left the fingerprint as it was"

# However a header is reached, it counts.
cp saxpy/saxpy_cpu.xml saxpy/saxpy_cpu.cpp "$work"
mkdir vendor
touch forced.h vendor/shipped.h named.h defined.h
sed -i "s|-Iinclude|& -include forced.h -isystem vendor -DNAMED='\&quot;named.h\&quot;' \$(MINE)|" saxpy/saxpy_cpu.xml
printf '%s\n' '#include <shipped.h>' '#include NAMED' '#define DEFINED "defined.h"' '#include DEFINED' >>saxpy/saxpy_cpu.cpp
run make
for header in forced.h vendor/shipped.h named.h defined.h; do
    before=$(fingerprint)
    echo '/* changed */' >>"$header"
    run "$tutti" compose main.xml
    [[ $(fingerprint) != "$before" ]] || fail "$header is no part of the fingerprint"
done

# So does a variable of make in the flags, for its own variant alone.
for flag in -O1 -O3; do
    run make MINE=$flag
    TUTTI_VARIANT=saxpy_cpu run ./main
    TUTTI_VARIANT=saxpy_omp run ./main
done
models=("$TUTTI_HOME"/models/*/saxpy/*.json)
[[ ${models[*]##*/} == saxpy_cpu-*\ saxpy_cpu-*\ saxpy_omp-+([0-9a-f]).json ]] || fail "the models are ${models[*]##*/}"
mv "$work"/saxpy_cpu.{xml,cpp} saxpy

# For PEPPHER, "." in flags was the main descriptor's folder.
sed -i 's/-Iinclude/-I./' saxpy/saxpy_cpu.xml
run "$tutti" compose main.xml -o "$work/elsewhere" --build
TUTTI_VARIANT=saxpy_cpu run "$work/elsewhere/main"
printed_lines "y = 113 126"

# A variant's kernel files become one text, in which a header must stand once.
printf '#pragma once\nstruct shared_by_kernels { int n; };\n' >kernels.h
echo '#include "kernels.h"' | tee saxpy/a.cl >saxpy/b.cl
sed 's/name="saxpy_omp"/name="saxpy_cl"/; s/OpenMP/OpenCL/; s|saxpy_omp.c|saxpy_cl.c|' saxpy/saxpy_omp.xml |
    sed 's|</sourceFiles>|<sourceFile name="a.cl"/><sourceFile name="b.cl"/>&|' >saxpy/saxpy_cl.xml
echo 'void saxpy_cl(int n, float a, const float* x, float* y) {}' >saxpy/saxpy_cl.c
run "$tutti" compose main.xml
skip_without_variant saxpy_cl
[[ $(grep -c shared_by_kernels tutti-glue/tutti-tables.c) == 1 ]] || fail "the header is not embedded once"
