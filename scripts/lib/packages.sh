# shellcheck shell=bash
# shellcheck disable=SC2034 # the lists are for the scripts that source this
# The Debian packages that each job needs. `a|b` is met by either, and installs the first.

readonly build_packages=(g++ make cmake ninja-build pkg-config ccache libhwloc-dev ocl-icd-opencl-dev
    libclang-cpp19-dev libclang-19-dev llvm-19-dev libclang-common-19-dev libomp-19-dev
    libpugixml-dev libcli11-dev nlohmann-json3-dev libfmt-dev 'libopenblas-openmp-dev|libopenblas-pthread-dev'
    libgtest-dev libgmock-dev librapidcheck-dev libopenmpi-dev openmpi-bin
    libglpk-dev libpng-dev libopenslide-dev)
readonly test_packages=(pocl-opencl-icd libxml2-utils dpkg-dev file git patch gfortran python3-skimage
    chromium chromium-driver python3-selenium)
readonly lint_packages=(clang-format-19 clang-tidy-19 shellcheck jq flake8 mypy python3-numpy eslint node-typescript)
readonly bundle_packages=(patchelf binutils)
readonly endurance_packages=(pocl-opencl-icd python3 mount)
readonly fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19 g++ cmake ninja-build ccache libpugixml-dev
    nlohmann-json3-dev libfmt-dev)

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "this needs root, and there is no sudo; run as root: $*"
    fi
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "note: there is no apt-get, so these, or their like, are taken as installed: $*" >&2
        return
    fi
    local wanted choices missing=()
    for wanted in "$@"; do
        IFS='|' read -ra choices <<<"$wanted"
        # shellcheck disable=SC2016 # ${db:Status-Status} is dpkg's own placeholder
        if [[ $(dpkg-query -W -f '<${db:Status-Status}>' "${choices[@]}" 2>/dev/null) != *'<installed>'* ]]; then
            missing+=("${choices[0]}")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get -qq update >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >&2
}
