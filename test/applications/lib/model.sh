# shellcheck shell=bash disable=SC2154
# The application in model/: requirements, constraints, tunables, three extents, a feature and results.

# Its sources and its repository go into folders whose names would upset a shell or make.
copy_model() {
    # shellcheck disable=SC2016 # not for expansion
    sources='my "app" $1' repository="my \"app\" \$1/it's \$(shared)"
    mkdir "$sources"
    (cd "$sources" && copy_application model && cp "$applications/lib/launch.h" .)
    mv "$sources/repository" "$repository"
}

compose_model() {
    "$tutti" compose "$sources/main.xml" -I "$repository" "$@"
}

only_picked() {
    [[ $(grep '^picked' "$log" | sort -u) == "picked: $1" ]] || fail "a constraint was not kept"
}
