#!/bin/bash
# Stored PKCS#8, PKCS#12 and CMS files open on every OpenSSL version.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

data=$SEINE_SOURCE/tests/apps/data
password='pass:a long passphrase'
public_key=$(openssl x509 -in "$data/certificate.pem" -noout -pubkey)
base64 -d "$data/bundle.p12.base64" >bundle.p12

for OPENSSL_CONF in "$conf/seine.cnf" "$conf/seine-legacy.cnf"; do
    openssl pkey -in "$data/pkcs8.pem" -passin "$password" -out key.pem
    expect_equal "$(openssl pkey -in key.pem -pubout)" "$public_key"
    openssl pkcs12 -in bundle.p12 -passin "$password" -noenc -out opened.pem
    expect_same_key opened.pem key.pem
done

OPENSSL_CONF="$conf/seine.cnf"
decrypt=(openssl cms -decrypt -inform PEM -in "$data/message.pem" -inkey key.pem)
! $HAS_LEGACY_NAMES || expect_equal "$(with_legacy_names "${decrypt[@]}")" 'a message'
if cms_goes_by_oid; then
    expect_equal "$("${decrypt[@]}")" 'a message'
else
    expect_failure "unknown cipher" "${decrypt[@]}"
fi
OPENSSL_CONF=/dev/null expect_failure key openssl pkey -in "$data/pkcs8.pem" -passin "$password"
