# shellcheck shell=bash
# Completion for seine and skeinsum. Where it offers nothing, bash completes file names.

# The names under one heading of `seine list`, in the case that is being typed.
_seine_names() {
    local names
    names=$(seine list 2>/dev/null | sed -n "/^$1/,/^\$/s/^  \([^ ]*\).*/\1/p" | grep -v -- -XOF)
    [[ $2 == [[:upper:]]* ]] || names=${names,,}
    echo "$names"
}

_seine_words() {
    local program=$1 current=$2 previous=$3 command=()
    [[ ${program##*/} == skeinsum ]] || command=("${COMP_WORDS[1]}")

    case $previous in
    -o | --output | --*-file) return ;;
    --*password-env) compgen -e && return ;;
    --cts-mode) echo CS1 CS2 CS3 && return ;;
    --cipher) echo twofish threefish && return ;;
    --padding) echo pkcs7 zero none && return ;;
    --sector-iv) echo plain64 plain benbi essiv:sha256 null && return ;;
    --sector-size) echo 512 1024 2048 4096 && return ;;
    -a | --algorithm) _seine_names Digests "$current" && return ;;
    esac

    if [[ ${command[*]} && $COMP_CWORD == 1 ]]; then
        echo encrypt decrypt rekey keygen sum raw list help --help --version
    elif [[ ${command[*]} == help ]]; then
        echo encrypt decrypt rekey keygen sum raw list
    elif [[ $current == -* ]]; then
        "$program" "${command[@]}" --help 2>/dev/null |
            sed -nE 's/^ {2,6}(-[^ ]*( -[^ ]*)*).*/\1/p' | tr -d ,
    elif [[ ${command[*]} == raw && $COMP_CWORD == 2 ]]; then
        echo encrypt decrypt
    elif [[ ${command[*]} == raw && $COMP_CWORD == 3 ]]; then
        _seine_names Ciphers "$current"
    fi
}

_seine() {
    local current=$2 previous=$3
    # bash splits --option=value into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    mapfile -t COMPREPLY < <(compgen -W "$(_seine_words "$1" "$current" "$previous")" -- "$current")
}

complete -o default -F _seine seine skeinsum
