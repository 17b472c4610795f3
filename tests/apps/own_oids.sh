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
