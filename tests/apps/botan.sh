#!/bin/bash
# PKCS#8 keys pass from Botan's command to OpenSSL, and back.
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

follow keys "Botan's keys" console >opened-by-botan.pem
expect_same_key opened-by-botan.pem key.pem
botan pkcs8 --pass-out='a long passphrase' --pbe-millis=1 --pbe='PBES2(Twofish/CBC,SHA-256)' key.pem >cbc.pem
sed /^---/d cbc.pem | base64 -d | expect_twofish_oid 1
for file in botan.pem cbc.pem; do
    openssl pkey -in $file -passin file:password -out opened.pem
    expect_same_key opened.pem key.pem
done

data=$SEINE_SOURCE/tests/apps/data
cp "$data/botan/large-scrypt.pem" .
follow keys '"memory limit exceeded"' console
expect_equal "$(openssl pkey -in smaller.pem -passin file:password -pubout)" \
    "$(openssl x509 -in "$data/certificate.pem" -noout -pubkey)"
