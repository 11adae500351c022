# Completion for bash. `ludex complete` knows the commands, flags, views, columns and labels.

_ludex() {
    local program=${COMP_WORDS[0]/#\~\//$HOME/} word
    COMPREPLY=()
    # bash replaces only $2, the end of the word after a quote, = or @.
    while IFS=$'\t' read -r word _; do
        case $word in
        '<files>') compopt -o default ;;
        '<folders>') compopt -o dirnames ;;
        *)
            COMPREPLY+=("$word")
            [[ $word != *_ ]] || compopt -o nospace
            ;;
        esac
    done < <("$program" complete -- "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
}

complete -F _ludex ludex
