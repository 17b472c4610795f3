#!/bin/bash
# Files that other programs wrote: Botan's keys, and a sector of a TrueCrypt volume.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

real=$SEINE_VECTORS/real
[[ -d $real ]] || skip "$real is missing"

open_key=(openssl pkey -passin pass:twofish-test -out opened.pem -in)
for OPENSSL_CONF in "$conf/seine.cnf" "$conf/seine-legacy.cnf"; do
    for cipher in twofish_{cbc,gcm,gcm_scrypt,siv} threefish-512_cbc; do
        "${open_key[@]}" "$real/generated_botan_pkcs8_$cipher.pem"
        expect_same_key opened.pem "$real/generated_botan_key_plain.pem"
    done
done

field() {
    awk -v RS= '/Mode = XTS/ && /Offset = 512/' "$real/keys.txt" | sed -n "s/^$1 = //p"
}
dd if="$real/$(field File)" of=sector bs=512 skip=1 count=1 status=none
"$EXAMPLES/decrypt" xts TWOFISH-256-XTS "$(field Key)" 512 1 <sector >plain
expect_equal "$(openssl dgst -sha256 -binary plain | to_hex)" "$(field PlaintextSHA256)"
