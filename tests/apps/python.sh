#!/bin/bash
# Python's hashlib and hmac.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

# Another python3 on the PATH may have its own libcrypto.
python=/usr/bin/python3
need $python
need_same_openssl Python $python -c 'import ssl; print(ssl.OPENSSL_VERSION)'

recipe applications Python python >recipe.py
derived=$(openssl kdf -keylen 32 -kdfopt digest:SKEIN512 -kdfopt pass:password \
    -kdfopt salt:saltsalt -kdfopt iter:1000 -binary PBKDF2 | to_hex)
expected=$(skein_of_message)$'\n'$(hmac_of_message)$'\n'$derived
expect_equal "$($python recipe.py)" "$expected"
expect_equal "$(with_legacy_names $python recipe.py)" "$expected"
OPENSSL_CONF=/dev/null expect_failure "unsupported hash type" $python recipe.py

if can_write_oids; then
    name=$(with_legacy_names $python -c 'import hashlib; print(hashlib.new("SKEIN512").name)')
    expect_equal "$name" skein-512-512
fi
