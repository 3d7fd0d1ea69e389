#!/usr/bin/env bash
# A project with several configurations, and with CUDA enabled or out of reach.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/project.sh
source "$applications/../consumer/lib/project.sh"

if has_cuda; then
    cp -R . ../with_cuda
    (
        cd ../with_cuda
        # shellcheck disable=SC2016 # for CMake
        sed -i 's/LANGUAGES CXX/& CUDA/; s/PRIVATE \(-Wall.*\))/PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall>")/; s/, \$5/ $5/' CMakeLists.txt
        run cmake -S . -B build "-DCMAKE_PREFIX_PATH=$built" -DCMAKE_CUDA_ARCHITECTURES=80
        VERBOSE=1 run cmake --build build
        grep -q 'nvcc.*compute_80.*saxpy.*glue.cu' "$log" || fail "the project's architecture was not used"
        run build/app
        printed "107 and 21"
    )
fi

# Every program on the PATH but nvcc.
mkdir "$work/bin"
IFS=: read -ra folders <<<"$PATH"
for folder in "${folders[@]}"; do
    [[ ! -d $folder ]] || find "$folder/" -mindepth 1 -maxdepth 1 ! -name nvcc -exec cp -sn -t "$work/bin" {} + 2>/dev/null || true
done
export PATH=$work/bin
run cmake -S . -B build -G "Ninja Multi-Config" "-DCMAKE_PREFIX_PATH=$built"
for configuration in Debug Release; do
    VERBOSE=1 run cmake --build build --config $configuration
    printed "leaving out saxpy.cu: "
    level=$([[ $configuration == Debug ]] && echo 0 || echo 3)
    grep -q -- "-O$level .*saxpy_cpu.glue" "$log" || fail "the configuration's flags were not used"
    run build/$configuration/app
    printed "107 and 21"
    ! nm -C build/$configuration/app | grep saxpy_cuda || fail "CUDA was switched on"
done
