#!/usr/bin/env bash
# Every cipher and digest goes through `openssl speed`: it gives a figure, or fails cleanly.
# shellcheck source=tests/robustness/sweep.sh
. "$SEINE_SOURCE/tests/robustness/sweep.sh"

# A run takes a second by the clock, however many share the CPU.
readonly JOBS=10
readonly REFUSED='THREEFISH-1024-[A-Z]|XOF|1024-1024|WRAP|[0-9]-SIV'

# measure PATTERN NAME OPTION...
measure() {
    local pattern=$1 name=$2
    shift 2
    works_unless "$pattern" "$name" speed -seconds 1 -bytes 256 -elapsed -mr "$@" "$name" || return 0
    [[ $name =~ $pattern ]] || grep -Eq '^\+F:.*:[1-9][0-9.]*$' out ||
        fail "no figure from speed $* $name"$'\n'"$(cat out err)"
}

measure_cipher() {
    # An older speed sets no ivlen for CCM.
    measure "$REFUSED|CCM" "$1" -evp
    # To decrypt, speed asks for a tag of 16 bytes, which is more than TWINE has.
    [[ ! $1 =~ GCM|CCM|OCB|EAX|SIV|CBC ]] || measure "$REFUSED|TWINE-.*-EAX" "$1" -decrypt -evp
    [[ $1 != *CBC ]] || measure THREEFISH "$1" -cmac
}

measure_digest() {
    measure "$REFUSED" "$1" -evp
    measure "$REFUSED" "$1" -hmac
}

mapfile -t names < <(listed cipher)
in_parallel "$JOBS" measure_cipher "${names[@]}"
mapfile -t names < <(listed digest)
in_parallel "$JOBS" measure_digest "${names[@]}"
