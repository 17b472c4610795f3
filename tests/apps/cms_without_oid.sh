#!/bin/bash
# CMS fails with a cipher that has no OID. By itself, OpenSSL 3.0.2 would write only a header.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

follow keys "Keys and messages" sh

expect_refused() {
    ! openssl cms -encrypt -binary "-$1" -in message -out message.cms certificate.pem 2>log ||
        fail "$1 was taken under $OPENSSL_CONF"
    grep -qE 'knows no OID|unsupported|IV not allowed' log || fail "$1: $(cat log)"
}

for OPENSSL_CONF in "$conf/seine.cnf" "$LEGACY_CONF"; do
    for cipher in twofish-128-cbc twofish-256-{ecb,ctr,gcm,siv,wrap-pad} twine-80-cfb skein-512-stream; do
        expect_refused "$cipher"
    done
done
OPENSSL_CONF=$conf/seine.cnf
expect_refused twofish-256-cbc
