#!/bin/bash
# Each kind of file gains Seine, loses nothing, and comes back byte for byte.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# round_trip NAME PROVIDER...: those that are active without Seine.
round_trip() {
    local ciphers
    echo "$1"
    shift
    expect_providers "$@"
    ciphers=$(openssl ciphers -s)

    setup enable
    expect_providers "$@" seine
    expect_skein
    expect_equal "$(openssl ciphers -s)" "$ciphers" "TLS ciphers"
    ! grep -qi random "$config" || fail "enable wrote about random numbers"
    cp "$config" enabled.cnf

    setup enable
    cmp "$config" enabled.cnf || fail "a second enable changed the file"
    cmp "$config.seine-backup" original.cnf || fail "the backup is not the original"

    setup disable
    expect_original
}

given_sample debian
round_trip Debian default
given_sample upstream
round_trip upstream default
given_sample renamed
round_trip "other names" base default

given_sample redhat
expect_equal "$(openssl ciphers -s)" TLS_AES_256_GCM_SHA384:ECDHE-RSA-AES256-GCM-SHA384 policy
round_trip "Red Hat" base default

given </dev/null
round_trip empty default
given <<<$'[req]\ndefault_bits = 2048'
round_trip "no openssl_conf" default
given <<<".include $samples/redhat.cnf"
round_trip "all in an include" base default
given < <(printf %s "$(<"$samples/renamed.cnf")")
round_trip "no final newline" base default
given < <(printf '\xef\xbb\xbf' && cat "$samples/debian.cnf")
round_trip "UTF-8 mark" default

given < <(sed 's/$/\r/' "$samples/upstream.cnf")
round_trip CRLF default
expect_equal "$(grep -cv $'\r$' enabled.cnf)" 0 "lines without CR"
