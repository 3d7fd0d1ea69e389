# shellcheck shell=bash
# How the scripts fail. Status 1 is a fault in the input or the run, and 2 a wrong call.

fail() {
    printf '%s: error: %s\n' "${0##*/}" "$1" >&2
    exit "${2:-1}"
}

# Called with the arguments that remain, when the first is an option that takes a value.
need_value() {
    (($# > 1)) || fail "$1 needs a value; see --help" 2
}

unknown_option() {
    fail "unknown argument '$1'; see --help" 2
}

has_nvidia_gpu() {
    [[ $(nvidia-smi --list-gpus 2>/dev/null) == GPU* ]]
}

# Runs a command with an NVIDIA card driven by OpenCL alone: StarPU gives no card to both CUDA and OpenCL.
with_nvidia_opencl() (
    vendors=$(mktemp -d)
    trap 'rm -rf "$vendors"' EXIT
    echo libnvidia-opencl.so.1 >"$vendors/nvidia.icd"
    unset OCL_ICD_FILENAMES
    OCL_ICD_VENDORS=$vendors/ STARPU_NCUDA=0 STARPU_OPENCL_ON_CPUS=0 "$@"
)
