#!/bin/bash
# examples/decrypt.c
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

decrypt=$EXAMPLES/decrypt
key=$(openssl rand -hex 32)
text=$(openssl rand -hex 48)

encrypt_block() {
    from_hex "$2" | openssl enc -twofish-128-ecb -nopad -K "$1" | to_hex
}

# XTS with sectors of one block, built from ECB, across a carry in the sector number.
sectors=
at=0
for number in ff00 0001 0101; do
    mask=$(encrypt_block "${key:32}" "$number$(printf %028d 0)")
    sectors+=$(xor_hex "$(encrypt_block "${key:0:32}" "$(xor_hex "${text:at:32}" "$mask")")" "$mask")
    at=$((at + 32))
done
from_hex "$sectors" >disk
expect_equal "$("$decrypt" xts TWOFISH-128-XTS "$key" 16 255 <disk | to_hex)" "$text"
expect_failure "whole number of sectors" "$decrypt" xts TWOFISH-128-XTS "$key" 32 0 <disk
expect_failure "refuses" "$decrypt" xts TWOFISH-256-XTS "$key" 16 0 <disk

nonce=$(openssl rand -hex 20)
sealed=$(eax_seal twofish-256 16 "$key" "$nonce" abcd "$text")
from_hex "${sealed:0:96}" >sealed
expect_equal "$("$decrypt" aead TWOFISH-256-EAX "$key" "$nonce" "${sealed:96}" abcd <sealed | to_hex)" "$text"
expect_failure "not authentic" "$decrypt" aead TWOFISH-256-EAX "$key" "$nonce" "${sealed:96}" <sealed
[[ ! -s failure.out ]] || fail "text was released before its tag was checked"

sealed=$(from_hex "$text" | "$EXAMPLES/aead" seal "$key" A | to_hex)
expect_equal "$(from_hex "${sealed:24:96}" |
    "$decrypt" aead TWOFISH-256-GCM "$key" "${sealed:0:24}" "${sealed:120}" 41 | to_hex)" "$text"

# Threefish-1024's published answer. As a CTR key stream, it decrypts to zeros.
key=$(printf %02x {16..143})
tweak=$(printf %02x {0..15})
block=$(printf %02x {255..128})
answer=a6654ddbd73cc3b05dd777105aa849bce49372eaaffc5568d254771bab85531c
answer+=94f780e7ffaae430d5d8af8c70eebbe1760f3b42b737a89cb363490d670314bd
answer+=8aa41ee63c2e1f45fbd477922f8360b388d6125ea6c7af0ad7056d01796e90c8
answer+=3313f4150a5716b30ed5f569288ae974ce2b4347926fce57de44512177dd7cde
from_hex $answer >data
expect_equal "$("$decrypt" threefish THREEFISH-1024-ECB "$key" "$tweak" <data | to_hex)" "$block"
expect_equal "$("$decrypt" threefish THREEFISH-1024-CTR "$key" "$tweak" "$block" <data | to_hex)" \
    "$(printf %0256d 0)"
expect_failure "does not take tweak" "$decrypt" threefish TWOFISH-128-ECB "${key:0:32}" "$tweak" <data
