# shellcheck shell=bash
# Builds StarPU 1.4 into a cache outside the checkout. Distributions' builds have no CUDA and few workers.

readonly starpu_version=1.4.7
readonly starpu_sha256=3e310ee8742307fec981ca0d83f14a974507f47f5ba589041c9aaf6d0b93b250

starpu_cache() {
    printf '%s\n' "${XDG_CACHE_HOME:-$HOME/.cache}/tutti"
}

# The nvcc on the PATH may be a script, far from its toolkit. A distribution's names no folder of its own.
cuda_toolkit() {
    local folder
    folder=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p')
    realpath -- "${folder:-/usr}"
}

debian_mirror() {
    # shellcheck disable=SC2016 # $(REPO_URI) is apt's own placeholder
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# Downloads Debian 13's source package into folder $1, through the mirror that apt already uses.
# A private source list and state folder leave the system's apt set-up alone.
download_starpu() {
    local folder=$1 mirror
    # Container images come with apt's lists removed.
    [[ -n $(debian_mirror) ]] || as_root apt-get -qq update >&2
    mirror=$(debian_mirror)
    if [[ -z $mirror ]]; then
        echo "error: apt knows no Debian mirror; pass --starpu-source TARBALL" >&2
        return 1
    fi
    mkdir -p "$folder/lists/partial" "$folder/cache"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$folder/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" -o "APT::Sandbox::User=$(id -un)")
    (cd "$folder" && "${apt[@]}" update && "${apt[@]}" source --download-only starpu) >&2 || return 1
    local tarball=$folder/starpu_$starpu_version+dfsg.orig.tar.gz
    if ! sha256sum --check --status <<<"$starpu_sha256  $tarball"; then
        echo "error: Debian's StarPU source is not the expected $starpu_version; pass --starpu-source TARBALL" >&2
        return 1
    fi
    printf '%s\n' "$tarball"
}

# Compiles tarball $1 in folder $2 and installs it to $3; the remaining arguments go to configure.
compile_starpu() {
    local tarball=$1 folder=$2 prefix=$3
    shift 3
    mkdir -p "$folder/source" &&
        tar -xf "$tarball" -C "$folder/source" --strip-components=1 &&
        cd "$folder/source" &&
        # CUDA 13 removed this field, along with the mode that the line refuses.
        sed -i 's/props\[devid\]\.computeMode == cudaComputeModeExclusive/0/' src/drivers/cuda/driver_cuda.c &&
        # A copy of the library on another machine would warn, at every start, that this folder is missing.
        sed -i '/_perf_model_add_dir(STARPU_SAMPLING_DIR/d' src/core/perfmodel/perfmodel.c &&
        ./configure --prefix="$prefix" "$@" &&
        make -C src -j"$(nproc)" install &&
        make install-data-am || return 1
    if [[ " $* " == *' --enable-mpi '* ]]; then
        make -C mpi/src -j"$(nproc)" install && make -C mpi install-data-am
    fi
}

# Prints the prefix of a StarPU 1.4 build, and makes it first unless it is cached.
# $1 is a source tarball, or empty for Debian's. CUDA is built in where nvcc is on the PATH, and StarPU-MPI where mpicc is.
build_starpu() {
    local tarball=$1 source_hash=$starpu_sha256 toolkit=
    # Every handle has room for the most nodes. With assertions, a faulty kernel aborts before it is reported.
    local options=(--enable-maxcpus=512 --disable-static --disable-build-doc --disable-build-examples
        --disable-build-tests --disable-fortran --disable-starpupy --disable-starpufft --disable-socl
        --disable-openmp --disable-fxt --disable-papi --disable-glpk --disable-valgrind
        --disable-gdb --disable-full-gdb-information --enable-blas-lib=none
        --enable-maxcudadev=8 --enable-maxopencldev=4 --enable-maxnodes=16 --enable-fast)
    if command -v nvcc >/dev/null; then
        toolkit=$(nvcc --version)
        # Tutti uses neither helper, and every program would have to load both libraries.
        options+=(--with-cuda-dir="$(cuda_toolkit)"
            ac_cv_lib_cusparse_cusparseCreate=no ac_cv_lib_cusolver_cusolverDnCreate=no)
    else
        options+=(--disable-cuda)
    fi
    if command -v mpicc >/dev/null; then
        toolkit+=$(mpicc -show)
        options+=(--enable-mpi)
    else
        options+=(--disable-mpi)
    fi
    if [[ -n $tarball ]]; then
        tarball=$(readlink -f "$tarball")
        source_hash=$(sha256sum <"$tarball") || return 1
    fi

    local key prefix
    key=$(sha256sum <<<"${source_hash:0:64} $toolkit ${options[*]}")
    prefix=$(starpu_cache)/starpu-${key:0:12}
    mkdir -p "$(starpu_cache)"
    (
        flock 9
        [[ -e $prefix/complete ]] && exit 0
        echo "Building StarPU into $prefix; this takes about two minutes, once." >&2
        folder=$(mktemp -d)
        trap 'rm -rf "$folder"' EXIT
        [[ -n $tarball ]] || tarball=$(download_starpu "$folder") || exit 1
        if ! compile_starpu "$tarball" "$folder" "$prefix" "${options[@]}" >"$prefix.log" 2>&1; then
            tail -n 20 "$prefix.log" >&2
            echo "error: StarPU did not build; the whole log is $prefix.log" >&2
            exit 1
        fi
        touch "$prefix/complete"
    ) 9>"$prefix.lock" || return 1
    printf '%s\n' "$prefix"
}
