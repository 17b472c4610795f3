#!/bin/bash
# PKCS#8 keys under Twofish-CBC pass from Botan's command to OpenSSL, and back.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need botan
[[ $(botan version) == 2.* ]] || skip "the recipe has the options of Botan 2"
follow keys "Keys and messages" sh
if can_write_oids; then
    follow keys 'PKCS#8' console
else
    cp "$SEINE_SOURCE/tests/apps/data/pkcs8.pem" .
    openssl pkey -in pkcs8.pem -passin file:password -out key.pem
fi

follow keys 'PKCS#8' console 2 >opened-by-botan.pem
expect_same_key opened-by-botan.pem key.pem
sed /^---/d botan.pem | base64 -d | expect_twofish_oid 1
openssl pkey -in botan.pem -passin file:password -out opened.pem
expect_same_key opened.pem key.pem
