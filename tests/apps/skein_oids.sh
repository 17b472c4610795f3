#!/bin/bash
# Skein in the formats that name their digest by OID: what works, and what the manual rules out.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

follow keys "Keys and messages" sh
openssl req -x509 -newkey rsa:2048 -noenc -keyout rsa.pem -subj /CN=example -out rsa.crt 2>log

expect_failure "digest not allowed" openssl req -x509 -skein512 -key rsa.pem -subj /CN=example
! openssl req -x509 -skein512 -key key.pem -subj /CN=example >made 2>log || fail "a certificate was made"

for padding in pkcs1 pss; do
    openssl dgst -sha512 -sign rsa.pem -sigopt rsa_padding_mode:$padding -out signature message
    ! openssl dgst -skein512 -sign rsa.pem -sigopt rsa_padding_mode:$padding -out signature message 2>log ||
        fail "RSA signs over Skein now: correct the manual"
done

arc=2.25.234335820884323475332606200621584800404
expect_text "$SEINE_SOURCE/docs/reference.md" $arc
stored=$SEINE_SOURCE/tests/apps/data/skein-mac.p12.base64
base64 -d "$stored" | openssl pkcs12 -passin file:password -noenc -out opened.pem
expect_text opened.pem "PRIVATE KEY"

can_write_oids || exit 0
OPENSSL_CONF=$LEGACY_CONF
for digest in skein-256-128:1 skein512:10 skein-1024-512:12 skein-512-256-tree:13; do
    openssl pkcs12 -export -inkey key.pem -in certificate.pem -macalg ${digest%:*} \
        -passout file:password -out bundle.p12
    OPENSSL_CONF=/dev/null openssl asn1parse -inform DER -in bundle.p12 >fields
    expect_text fields "$arc.${digest#*:}"
    OPENSSL_CONF=$conf/seine.cnf openssl pkcs12 -in bundle.p12 -passin file:password -noenc -out opened.pem
    expect_same_key opened.pem key.pem

    openssl cms -encrypt -binary -aes256 -in message -recip rsa.crt -keyopt rsa_padding_mode:oaep \
        -keyopt rsa_oaep_md:${digest%:*} | openssl cms -decrypt -inkey rsa.pem | cmp - message
done

for digest in skein-512-xof skein1024; do
    expect_failure '' openssl pkcs12 -export -inkey key.pem -in certificate.pem -macalg $digest \
        -passout file:password -out bundle.p12
done
