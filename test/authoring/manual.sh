#!/usr/bin/env bash
# The manual's links lead somewhere, the README leads to every page, and commands.md lists all commands and variables.
source "$(dirname "$0")/../applications/lib/common.sh"
cd "$applications/../.."

fence="\`\`\`"

# As GitHub makes them from headings.
anchors_of() {
    sed -En 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

for page in README.md docs/*.md; do
    while IFS='#' read -r file anchor; do
        target=$(dirname "$page")/${file:-$(basename "$page")}
        [[ -e $target ]] || fail "$page links to $file, which does not exist"
        [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors_of "$target") || fail "$page links to $file#$anchor, which is no heading"
    done < <(sed "/^$fence/,/^$fence/d" "$page" | grep -oE '\]\([^): ]+\)' | tr -d '])(')
    [[ $page == README.md ]] || grep -qF "$(basename "$page"))" README.md || fail "nothing leads to $page"
done

for subcommand in $("$tutti" --complete ''); do
    grep -qE "^\| \`tutti $subcommand\b" docs/commands.md || fail "commands.md lacks tutti $subcommand"
done
variables=$(grep -oE '"(TUTTI|STARPU|CUDA)_[A-Z_]+"' runtime/support/settings.cpp | tr -d '"')
for variable in $variables; do
    grep -qE "^\|[^|]*\`$variable\b" docs/commands.md || fail "commands.md lacks $variable"
done
