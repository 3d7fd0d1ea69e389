# shellcheck shell=bash
# Chooses a StarPU, then configures and builds the checkout with it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
readonly root
source "$root/scripts/lib/common.sh"
source "$root/scripts/lib/packages.sh"
source "$root/scripts/lib/starpu.sh"

# With paths taken relative to the checkout, every clone and build folder shares ccache's hits.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

want_cuda=
starpu_source=
build_dir=
cmake_options=()
packages=("${build_packages[@]}")

# shellcheck disable=SC2034 # for the scripts' --help
readonly build_help='  --cuda                   build with CUDA, even with no GPU here
  --starpu-source TARBALL  build StarPU 1.4 from this source, and use it
  --build-dir DIR          build in DIR'

# Takes the options above out of its arguments, and leaves the rest in `arguments`.
take_build_options() {
    arguments=()
    while (($#)); do
        case $1 in
            --cuda) want_cuda=1 ;;
            --starpu-source)
                need_value "$@"
                [[ -f $2 ]] || fail "--starpu-source: there is no file '$2'"
                starpu_source=$2
                shift
                ;;
            --build-dir)
                need_value "$@"
                build_dir=$(realpath -m -- "$2")
                shift
                ;;
            *) arguments+=("$1") ;;
        esac
        shift
    done
}

# Prints the path of the installed StarPU's starpu_config.h, or nothing.
installed_starpu_config() {
    local version
    for version in 1.4 1.3; do
        if pkg-config --atleast-version=1.3.10 "starpu-$version"; then
            echo "$(pkg-config --variable=includedir "starpu-$version")/starpu/$version/starpu_config.h"
            return
        fi
    done
}

require_installed_starpu() {
    [[ -n $(installed_starpu_config) ]] || install_missing libstarpu-dev
    [[ -n $(installed_starpu_config) ]] ||
        fail "StarPU 1.3.10 or later is not installed; install it, or pass --starpu-source TARBALL"
}

# Succeeds if the installed StarPU can use this machine's cores, and CUDA where that is wanted.
installed_starpu_suffices() {
    local config most_cores
    config=$(installed_starpu_config)
    most_cores=$(awk '$1 == "#define" && $2 == "STARPU_MAXCPUS" { print $3 }' "$config")
    if [[ -n $want_cuda ]] || { has_nvidia_gpu && command -v nvcc >/dev/null; }; then
        grep -q '^#define STARPU_USE_CUDA ' "$config" || return 1
    fi
    (($(nproc) <= most_cores))
}

# Configures folder $1 for the StarPU in prefix $2, or for the installed one if that is empty.
configure() {
    local folder=$1 prefix=$2 cache=$1/CMakeCache.txt generator=()
    # CMake would go on using the StarPU that it found before.
    if [[ -f $cache && $(sed -n 's/^CMAKE_PREFIX_PATH:[A-Z]*=//p' "$cache") != "$prefix" ]]; then
        rm "$cache"
    fi
    # A folder that plain cmake made keeps its generator.
    [[ -f $folder/Makefile ]] || generator=(-G Ninja)
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=NOTICE "-DCMAKE_PREFIX_PATH:PATH=$prefix" \
        -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache "${cmake_options[@]}" >&2
}

# Each of these two configures `build_dir`, which by default is a folder for that StarPU alone.
configure_with_installed_starpu() {
    require_installed_starpu
    configure "${build_dir:=$root/build}" ""
}

configure_with_own_starpu() {
    local prefix
    prefix=$(build_starpu "$starpu_source")
    configure "${build_dir:=$root/build-starpu14}" "$prefix"
}

require_wanted_toolkit() {
    [[ -z $want_cuda ]] || command -v nvcc >/dev/null || fail "CUDA needs nvcc on the PATH"
}

configure_for_this_machine() {
    require_wanted_toolkit
    install_missing "${packages[@]}"
    if [[ -z $starpu_source ]] && require_installed_starpu && installed_starpu_suffices; then
        configure_with_installed_starpu
    else
        configure_with_own_starpu
    fi
}

# The arguments are targets.
build() {
    cmake --build "$build_dir" --parallel "$(nproc)" --target "$@" >&2
}
