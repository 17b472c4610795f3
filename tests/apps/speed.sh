#!/bin/bash
# `openssl speed` counts a refused update as work, so a cipher that would refuse one stops it first.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

speed=(openssl speed -seconds 1 -bytes 256 -elapsed)
expect_failure "SIV" "${speed[@]}" -evp twofish-256-siv
expect_failure "SIV" "${speed[@]}" -decrypt -evp twofish-256-siv
expect_failure "IV not allowed" "${speed[@]}" -evp twofish-256-wrap

# A speed that sets no ivlen would not start a second CCM message either.
if [[ $(openssl version) =~ ^OpenSSL\ 3\.0\.([0-9]|1[0-3])\  ]]; then
    expect_failure "set ivlen" "${speed[@]}" -evp twofish-256-ccm
fi
