#!/bin/bash
# ECDSA over Skein.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

follow keys "Keys and messages" sh
echo 'another message' >forgery

for OPENSSL_CONF in "$conf/seine.cnf" "$conf/seine-legacy.cnf"; do
    follow keys "ECDSA over Skein" sh >verdict
    expect_text verdict "Verified OK"

    # What was signed is Skein's output, as an OpenSSL without Seine confirms.
    openssl dgst -skein-512-256 -binary -out hash message
    OPENSSL_CONF=/dev/null openssl pkeyutl -verify -pubin -inkey public.pem -in hash -sigfile signature
    ! openssl dgst -skein-512-256 -verify public.pem -signature signature forgery >verdict ||
        fail "a forgery was accepted"
    expect_text verdict "Verification failure"
done
