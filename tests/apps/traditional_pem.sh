#!/bin/bash
# A traditional PEM key can always be written, and needs legacy-names to be read back.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need_legacy_names
follow keys "Keys and messages" sh
follow keys "Traditional PEM" sh
expect_text traditional.pem "DEK-Info: TWOFISH-256-CBC,"

with_legacy_names openssl pkey -in traditional.pem -passin file:password -out opened.pem
expect_same_key opened.pem key.pem
expect_failure "unsupported encryption" openssl pkey -in traditional.pem -passin file:password

# The format would make up an IV for a key wrap. A key that 1.1.0 wrote under one still opens.
for cipher in twofish-256-wrap twofish-256-wrap-pad; do
    expect_failure "IV not allowed" openssl pkey -in key.pem -traditional -$cipher -passout file:password
done
with_legacy_names openssl pkey -in "$SEINE_SOURCE/tests/apps/data/traditional-wrap.pem" -passin file:password -noout
