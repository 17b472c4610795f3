#!/bin/bash
# The recipe for users with an OID arc of their own.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

can_write_oids || skip "this needs legacy-names and OpenSSL 3"
follow keys "Keys and messages" sh
recipe keys "OIDs of your own" ini >oids.cnf
follow keys "OIDs of your own" console >opened
cmp opened message
openssl pkcs12 -in bundle.p12 -passin file:password -noenc -out opened.pem
expect_same_key opened.pem key.pem

openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa.pem 2>log
expect_failure "digest not allowed" openssl dgst -skein512 -sign rsa.pem message

# The system's settings stay in force.
mkdir -p system/etc/ssl
printf '%s\n' 'openssl_conf = openssl_init' '[openssl_init]' 'oid_section = oids' '[oids]' 'ofTheSystem = 2.999.9' \
    >system/etc/ssl/openssl.cnf
SEINE_SYSTEM_ROOT=$PWD/system openssl list -objects >objects
expect_text objects 2.999.9
expect_text objects 2.999.2

# An OpenSSL without the arc shows the numbers.
OPENSSL_CONF=/dev/null
openssl asn1parse -inform DER -in request.tsq >fields
expect_text fields :2.999.1
expect_text fields "$(openssl dgst -provider seine -skein512 -binary message | to_hex | tr a-f A-F)"
openssl asn1parse -inform DER -in bundle.p12 >fields
expect_text fields :2.999.1
openssl cms -cmsout -in message.cms -outform DER | openssl asn1parse -inform DER >fields
expect_text fields :2.999.2

cat "$LEGACY_CONF" oids.cnf >wrong-order.cnf
OPENSSL_CONF=wrong-order.cnf expect_failure "oid exists" openssl dgst -skein512 message

# What 1.1.0 wrote under these OIDs still opens.
old=$SEINE_SOURCE/tests/apps/data/own-oids
OPENSSL_CONF=$old/oids.cnf
openssl pkey -in "$old/../pkcs8.pem" -passin file:password -out old-key.pem
for mode in siv gcm-siv gcm cbc-cts ecb; do
    openssl cms -decrypt -inform PEM -in "$old/cms-$mode.pem" -inkey old-key.pem >opened
    expect_equal "$(cat opened)" 'a message of some length' "CMS under $mode"
done
base64 -d "$old/skein-mac.p12.base64" | openssl pkcs12 -passin file:password -noenc -out opened.pem
expect_same_key opened.pem old-key.pem
sed /^legacy-names/d "$OPENSSL_CONF" >no-names.cnf
for mode in cbc-cts ctr ecb wrap-pad; do
    for configuration in "$OPENSSL_CONF" no-names.cnf; do
        OPENSSL_CONF=$configuration openssl pkey -in "$old/pkcs8-$mode.pem" -passin file:password -out opened.pem
        expect_same_key opened.pem old-key.pem
    done
done

head -c 10001 /dev/urandom >long
encrypt() {
    openssl cms -encrypt -binary -in long -out long.cms "$@" certificate.pem
}
expect_round_trip() {
    encrypt "$@"
    openssl cms -decrypt -in long.cms -inkey key.pem | cmp - long
}
export_bundle() {
    openssl pkcs12 -export -inkey key.pem -in certificate.pem -keypbe "$1" -passout file:password -out bundle.p12
}

expect_round_trip -twofish-256-ecb
expect_round_trip -twofish-256-ctr
expect_round_trip -aes256 -wrap TWOFISH-256-WRAP
for mode in wrap wrap-pad; do
    expect_failure "IV not allowed" encrypt -twofish-256-$mode
done
for mode in SIV GCM-SIV; do
    expect_failure "unfit for this format" encrypt -TWOFISH-256-$mode
    expect_failure '' export_bundle TWOFISH-256-$mode
done
for cipher in twofish-256-cbc-cts twofish-256-lrw threefish-512-cbc; do
    expect_failure '' encrypt -$cipher
done
export_bundle TWOFISH-256-CBC-CTS
openssl pkcs12 -in bundle.p12 -passin file:password -noenc -out opened.pem
expect_same_key opened.pem key.pem
