#!/usr/bin/env bash
# usage: seeds.sh TARGET FOLDER
# Fills FOLDER with the target's first inputs: those in seeds/, and what the repository has of that kind.
set -euo pipefail
shopt -s globstar nullglob
target=$1
mkdir -p "$2"
folder=$(realpath "$2")
cd "$(dirname "$0")/../.."

# Makes a seed of each line.
split_lines() {
    sort -u | awk -v folder="$folder" '{ file = folder "/line-" NR; printf "%s", $0 > file; close(file) }'
}

# Makes one seed of the descriptors named, with paths from folder $1. The first is the one that is loaded.
join_descriptors() {
    local from=$1 file
    shift
    for file; do
        echo "--- ${file#"$from"/}"
        cat "$file"
    done >"$folder/${1//\//-}"
}

case $target in
    descriptors)
        for file in {descriptors,examples,test}/**/*.xml; do
            if [[ $file == */main.xml ]]; then
                others=()
                for other in "${file%/*}"/*.xml "${file%/*}"/*/*.xml; do
                    [[ $other == "$file" ]] || others+=("$other")
                done
                join_descriptors "${file%/*}" "$file" "${others[@]}"
            else
                join_descriptors "${file%/*}" "$file" "${file%.xml}"/*.xml
            fi
        done
        cp test/tool/diagnostics/*.txt "$folder"
        ;;
    expressions)
        grep -rhoP --include='*.xml' --include='*.txt' \
            '\b(numElements|range|expr|when|flops|cost|type|partition|tolerance|launch)="\K[^"]+' descriptors examples test |
            sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' | split_lines
        ;;
    pragmas)
        # Each pragma with the lines after it, since the bodies of functions teach nothing.
        grep -rlZ '^#pragma tutti' descriptors docs examples test | while IFS= read -r -d '' file; do
            grep -h --no-group-separator -A2 -E '^#(pragma tutti|define)' "$file" >"$folder/${file//\//-}"
        done
        ;;
esac
for file in test/fuzz/seeds/"$target"/*; do
    cp "$file" "$folder"
done
