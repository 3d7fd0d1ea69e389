# shellcheck shell=bash
# Completes tutti's subcommands and options. Where tutti offers none, bash offers files.
_tutti() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _tutti tutti
