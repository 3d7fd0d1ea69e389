#!/usr/bin/env bash
# However descriptors were saved, composing gives the same bytes.
source "$(dirname "$0")/lib/common.sh"

tutti=$(tutti_without_clang)

# Composes a fresh copy, each of whose descriptors has gone through the given filter.
compose_after() {
    local file
    cd "$work"
    rm -rf project
    mkdir project
    cd project
    copy_application peppher
    while read -r file; do
        "$@" <"$file" >"$work/filtered"
        cmp -s "$file" "$work/filtered" && [[ $1 != cat ]] && fail "'$*' does not change $file"
        cp "$work/filtered" "$file"
    done < <(find . -name '*.xml')
    run "$tutti" compose main.xml -o out
    not_printed warning
}

with_byte_order_mark() {
    printf '\xEF\xBB\xBF'
    cat
}

in_encoding() {
    sed "1s/UTF-8/$1/; 1s/$/<!-- caf$(printf '\xC3\xA9') -->/" | iconv -f UTF-8 -t "$1"
}

# The stamp that tells make when to compose again holds a hash of the bytes that were read.
same_after() {
    compose_after "$@"
    diff -r --exclude=composed.mk "$work/clean" out || fail "the output differs after '$*'"
}

compose_after cat
mv out "$work/clean"
compose_after cat
diff -r "$work/clean" out || fail "composing twice gave two outputs"
same_after with_byte_order_mark
same_after sed 's/$/\r/'
same_after in_encoding UTF-16
same_after in_encoding ISO-8859-1
same_after sed -E 's|</peppher:[a-zA-Z]+>|<!-- <peppher:parameter name="x"/> -->&|g'
same_after sed -E '1!s/ (name|type|accessMode|numElements|xmlFile)="([^"]*)"/ \1 = "  \2 "/g; s/>g\+\+</>\n g++\n</'
same_after sed 's/peppher:/other:/g; s/xmlns:peppher/xmlns:other/'
same_after sed 's/peppher://g; s/xmlns:peppher/xmlns/'
