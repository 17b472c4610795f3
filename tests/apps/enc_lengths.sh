#!/bin/bash
# enc passes data on in pieces. Modes that care must fail, or write what enc can read.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

# expect_lengths CIPHER IV LENGTH...: those that make the round trip. Lengths that fit one piece
# until they are wrapped are left out: a piece has 4096 bytes, or 8192 from 4.0.
expect_lengths() {
    local options=("-$1" -iv "$2" -pbkdf2 -iter 1 -pass pass:word) length status written=()
    for length in 0 1 8 16 24 4080 4088 8192 8200 70000; do
        head -c $length /dev/urandom >text
        status=0
        openssl enc "${options[@]}" -in text -out sealed 2>log || status=$?
        ((status < 128)) || fail "$1 crashed on $length bytes"
        ((status == 0)) || continue
        openssl enc -d "${options[@]}" -in sealed | cmp - text || fail "$1 lost $length bytes"
        written+=("$length")
    done
    expect_equal "${written[*]}" "${*:3}" "the lengths that $1 takes"
}

expect_lengths twofish-256-lrw "$(printf %032d 1)" 0 16 4080 8192 70000
expect_lengths twofish-256-wrap a6a6a6a6a6a6a6a6 0 16 24 4080 4088
expect_lengths twofish-256-wrap-pad a65959a6 0 1 8 16 24 4080 4088

# Without -iv, some versions derive one from the password, which the others would not know.
wrap=(-twofish-256-wrap -pbkdf2 -iter 1 -pass pass:word)
head -c 32 /dev/urandom >text
if openssl enc "${wrap[@]}" -in text -out sealed 2>log; then
    openssl enc -d "${wrap[@]}" -iv a6a6a6a6a6a6a6a6 -in sealed | cmp - text
else
    expect_text log "only under its RFC's IV"
fi
expect_failure "IV not allowed" openssl enc "${wrap[@]}" -iv 0123456789abcdef -in text
