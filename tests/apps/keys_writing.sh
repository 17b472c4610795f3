#!/bin/bash
# PKCS#8, PKCS#12 and CMS are written under Twofish's OID, and read back, where the host can.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need_legacy_names
follow keys "Keys and messages" sh

if can_write_oids || cms_goes_by_oid; then
    follow keys CMS console >opened
    cmp opened message
    openssl cms -cmsout -in message.cms -outform DER | expect_twofish_oid 1
else
    expect_failure unsupported with_legacy_names openssl cms -encrypt -twofish-256-cbc -in message certificate.pem
fi

if ! can_write_oids; then
    expect_failure "no object identifier" \
        with_legacy_names openssl pkcs8 -topk8 -v2 twofish-256-cbc -in key.pem -passout pass:word
    exit
fi

follow keys 'PKCS#8' console
sed /^---/d pkcs8.pem | base64 -d | expect_twofish_oid 1
openssl pkey -in pkcs8.pem -passin file:password -out opened.pem
expect_same_key opened.pem key.pem

follow keys 'PKCS#12' console >opened.pem
expect_twofish_oid 2 <bundle.p12
expect_same_key opened.pem key.pem
expect_equal "$(openssl x509 -in opened.pem)" "$(cat certificate.pem)"

expect_failure "no object identifier" openssl pkcs8 -topk8 -v2 twofish-256-cbc -in key.pem -passout pass:word
expect_failure "no object identifier" \
    with_legacy_names openssl pkcs8 -topk8 -v2 twofish-128-cbc -in key.pem -passout pass:word
