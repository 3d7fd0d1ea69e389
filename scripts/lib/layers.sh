# shellcheck shell=bash
# Holds includes to the layers of docs/architecture.md. A heading there names a tree, as in `tool/`, and each row of the
# table under it gives a layer's number and its folders.

# The arguments are sources, relative to the working folder, which is the checkout.
check_layers() {
    awk -F '|' '
        function complain(cause) {
            printf "%s:%d: error: %s\n", FILENAME, FNR, cause
            has_failed = 1
        }
        NR == FNR {
            if (/^## /) {
                tree = match($0, /`[a-z]+\/`/) ? substr($0, RSTART + 1, RLENGTH - 2) : ""
            } else if (tree != "" && $2 ~ /^ [0-9]+ $/) {
                is_layered[tree] = 1
                gsub(/[ `]/, "", $3)
                for (at = split($3, folders, ","); at > 0; --at) layer[tree folders[at]] = $2 + 0
            }
            next
        }
        FNR == 1 {
            depth = split(FILENAME, path, "/")
            tree = path[1] "/"
            own = tree path[2] "/"
            if (tree in is_layered && depth > 2 && !(own in layer)) complain(own " has no layer in " ARGV[1])
        }
        own in layer && sub(/^# *include ["<](\.\.\/)*/, "") && sub(/\/.*/, "/") {
            if (tree $0 in layer && layer[tree $0] > layer[own]) {
                complain(sprintf("%s is in layer %d, so it may not include %s, of layer %d; see %s",
                                 own, layer[own], $0, layer[tree $0], ARGV[1]))
            }
        }
        END { exit has_failed }' docs/architecture.md "$@"
}
