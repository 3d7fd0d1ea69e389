#!/usr/bin/env bash
# The toolkit is found when the nvcc on PATH is a wrapper script, or a link to a launcher such as ccache.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/peppher.sh
source "$applications/lib/peppher.sh"

nvcc=$(command -v nvcc) || skip "nvcc is not on PATH"
# These would lead the compilers to the toolkit without Tutti's help.
unset CPATH LIBRARY_PATH CUDA_HOME CUDA_PATH
mkdir -p "$work"/{script,launcher,link}/bin
printf '#!/usr/bin/env bash\nPATH=%q exec %q "$@"\n' "$PATH" "$nvcc" >"$work/script/bin/nvcc"
chmod +x "$work/script/bin/nvcc"
cp "$work/script/bin/nvcc" "$work/launcher/bin/launch"
# As when a distribution's toolkit is installed beside the launcher, and another is in use.
mkdir "$work/launcher/include"
touch "$work/launcher/include/cuda_runtime.h"
ln -s "$work/launcher/bin/launch" "$work/link/bin/nvcc"

copy_application peppher
run "$tutti" compose main.xml
skip_without_variant scale_cuda
cp makefile "$work/makefile"
for kind in script link; do
    PATH=$work/$kind/bin:$PATH run "$tutti" compose main.xml
    diff "$work/makefile" makefile || fail "with a $kind, the makefile differs"
done
PATH=$work/script/bin:$PATH run make -j2
run readelf --dynamic vector_scal
printed libcudart.so
