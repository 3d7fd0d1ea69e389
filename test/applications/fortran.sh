#!/usr/bin/env bash
# A program in Fortran, whose sources are listed in the wrong order: calls, sections, regions and training.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/fortran.sh
source "$applications/lib/fortran.sh"

gives_right_results() {
    TUTTI_VARIANT=$1 run ./main
    printed_lines "whole 12 14 16 18" "total 10" "second row 21 22 23" "section 111 221" \
        "beyond the extent 11 -1 12 -1 -1 -1 -1 -1" "fetched 14 18 22 26" "copied out 0 100 0 2 0 3 0 4" \
        "ended 100014 2018 3022 4026"
}

copy_application fortran
run "$tutti" compose main.xml -o built
has_opencl=$(grep -c saxpy_kernel built/tutti-glue/tutti-tables.c || true)
cd built
run make
gives_right_results saxpy_cpu
run make -q

exits_with 1 ./main closed
printed "the region is not open"
for section in stride member; do
    exits_with 1 ./main $section
    printed "this section has gaps"
done
# What the compiler would pass as a temporary copy.
for array in 'x + 1' 'x([1, 3])'; do
    printf 'use tutti\ntype(tutti_region) r\nreal, target :: x(4)\ncall tutti_region_add(r, %s)\nend\n' "$array" >copy.f90
    exits_with 1 gfortran -fsyntax-only -Itutti-glue copy.f90
    printed "no specific subroutine"
done

run "$tutti" train ../main.xml --budget 1 --only total
printed "total: "

sed -i 's/1x, i0/1x, i3.3/' ../style.inc
run make
not_printed main.f90
TUTTI_VARIANT=saxpy_cpu run ./main
printed_lines "total 010"
sed -i 's/i3.3/i0/' ../style.inc
run make

sed 's/source="variants.c"/source="variants.c, legacy.f"/' ../main.xml >../wrong.xml
exits_with 1 "$tutti" check ../wrong.xml
printed "legacy.f' is Fortran, which can only call components"

# Fixed form, as an editor writes it that indents with tabs.
printf '\tUSE\n\t1 LATE\n\tEND\n' >early.f
printf '\tMODULE LATE\n\tEND\n' >late.f
printf '%s\n' '<component><implementation name="main" source="early.f, late.f"/></component>' >tabs.xml
run "$tutti" compose tabs.xml -o tabs
run make -C tabs FFLAGS= tutti-glue/early-fortran.o

# A string holds no statement, and a name may go on after column 72.
printf '%s\n' 'module base' 'character(*), parameter :: old = "gone; use solver &' '  &now! ; use solver"' 'end' >base.f90
printf '%s\n' 'module solver; character, parameter :: mark = "!"; end; module last; use base' 'end' >solver.f90
printf '      USE%63s\n%s\n%72s\n%s\n      END\n' '! a long comment' '     &OTHER' 'USE LA' '     &ST' >user.f
printf '%s\n' 'module other' 'end' >other.f90
printf '%s\n' '<component><implementation name="main" source="user.f, solver.f90, base.f90, other.f90"/></component>' >strings.xml
run "$tutti" compose strings.xml -o strings
run make -C strings FFLAGS= tutti-glue/user-fortran.o
not_printed Circular

((has_opencl > 0)) || skip "saxpy_kernel cannot be built here"
skip_without_opencl_device
gives_right_results saxpy_kernel
TUTTI_VARIANT=saxpy_kernel run ./main peek
printed_lines "unfetched 12 14 16 18"
