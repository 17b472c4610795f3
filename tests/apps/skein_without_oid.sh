#!/bin/bash
# The manual's warnings about formats that name their digest by OID still hold.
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

# round_trip DIGEST
round_trip() {
    openssl cms -encrypt -binary -aes256 -in message -recip rsa.crt \
        -keyopt rsa_padding_mode:oaep -keyopt "rsa_oaep_md:$1" 2>log |
        openssl cms -decrypt -inkey rsa.pem 2>log | cmp -s - message
}
round_trip sha512 || fail "OAEP over SHA-512 does not work"
! round_trip skein512 || fail "OAEP over Skein works now: take the warning out of the manual"
