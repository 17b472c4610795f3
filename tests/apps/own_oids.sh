#!/bin/bash
# The recipe for users with an OID arc of their own.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

can_write_oids || skip "this needs legacy-names and OpenSSL 3"
follow keys "Keys and messages" sh
recipe keys "OIDs of your own" ini >arc.cnf
follow keys "OIDs of your own" console >opened
cmp opened message
openssl pkcs12 -in bundle.p12 -passin file:password -noenc -out opened.pem
expect_same_key opened.pem key.pem

openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa.pem 2>log
expect_failure "digest not allowed" openssl dgst -skein512 -sign rsa.pem message

# An OpenSSL without the arc shows the numbers.
OPENSSL_CONF=/dev/null
openssl asn1parse -inform DER -in request.tsq >fields
expect_text fields :2.999.1
expect_text fields "$(openssl dgst -provider seine -skein512 -binary message | to_hex | tr a-f A-F)"
openssl asn1parse -inform DER -in bundle.p12 >fields
expect_text fields :2.999.1
openssl cms -cmsout -in message.cms -outform DER | openssl asn1parse -inform DER >fields
expect_text fields :2.999.2

sed '/^oid_section/d; s/^providers = .*/&\noid_section = oids/' arc.cnf >wrong-order.cnf
OPENSSL_CONF=wrong-order.cnf expect_failure "oid exists" openssl dgst -skein512 message

# The manual's warnings about ciphers that are unfit for an OID still hold.
sed 's/^TWOFISH-256-GCM = .*/TWOFISH-256-WRAP-PAD = 2.999.2\nTWOFISH-256-SIV = 2.999.3/' arc.cnf >unfit.cnf
OPENSSL_CONF=unfit.cnf
cms_round_trip() {
    openssl cms -encrypt -binary "-$1" -in message certificate.pem 2>log |
        openssl cms -decrypt -inkey key.pem 2>log | cmp -s - message
}
pkcs12_round_trip() {
    openssl pkcs12 -export -inkey key.pem -in certificate.pem -keypbe "$1" -passout pass:word 2>log |
        openssl pkcs12 -passin pass:word -noenc >opened.pem 2>log
}
cms_round_trip twofish-256-cbc || fail "CMS does not work"
pkcs12_round_trip TWOFISH-256-CBC || fail "PKCS#12 does not work"
! cms_round_trip twofish-256-wrap-pad || fail "CMS takes a key wrap now: correct the manual"
! pkcs12_round_trip TWOFISH-256-SIV || fail "PKCS#12 takes SIV now: correct the manual"
