#!/bin/bash
# Python's hashlib and hmac.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need_language python

recipe applications Python python >recipe.py
derived=$(openssl kdf -keylen 32 -kdfopt digest:SKEIN512 -kdfopt pass:password \
    -kdfopt salt:saltsalt -kdfopt iter:1000 -binary PBKDF2 | to_hex)
expected=$(skein_of_message)$'\n'$(hmac_of_message)$'\n'$derived
expect_equal "$("$interpreter" recipe.py)" "$expected"
expect_equal "$(with_legacy_names "$interpreter" recipe.py)" "$expected"
OPENSSL_CONF=/dev/null expect_failure "unsupported hash type" "$interpreter" recipe.py

if can_write_oids; then
    name=$(with_legacy_names "$interpreter" -c 'import hashlib; print(hashlib.new("SKEIN512").name)')
    expect_equal "$name" skein-512-512
fi
