#compdef tutti
# Completes tutti's subcommands and options. Where tutti offers none, zsh offers files.
_tutti() {
    local -a found
    found=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    if (($#found)); then
        compadd -a found
    else
        _files
    fi
}

# Either zsh has loaded this to complete something, or it is being sourced.
if [[ $funcstack[1] == _tutti ]]; then
    _tutti "$@"
else
    compdef _tutti tutti
fi
