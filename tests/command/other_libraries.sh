#!/usr/bin/env bash
# libgcrypt and Botan read what the command writes, and the reverse.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

need reference-decrypt

sample 1048576 >large.key
for length in 0 100 $TEXT $((TEXT + 1)) $((257 * TEXT + 9)); do
    sample "$length" >plain
    for cipher in twofish threefish; do
        seine encrypt --cipher $cipher --password-file pw --cost 11 plain |
            reference-decrypt example | cmp - plain
        seine encrypt --cipher $cipher --key-file large.key plain |
            reference-decrypt large.key | cmp - plain
    done
done
seine encrypt --key-file key pw >sealed
expect_failure check reference-decrypt large.key <sealed
flipped sealed $HEADER | expect_failure tag reference-decrypt key

# same_as BOTAN_NAME CIPHER KEY_BYTES IV_BYTES AAD LENGTH [OPTION...]
same_as() {
    local key iv options=("$2" "${@:7}")
    key=$(counting_hex 1 "$3") iv=$(counting_hex 200 "$4")
    options+=(--key "$key" ${5:+--aad "$5"})
    if [[ $1 == */SIV ]]; then
        options+=(--aad "$iv")
    else
        options+=(--iv "$iv")
    fi
    sample "$6" >plain
    botan-encrypt "$1" "$key" "$iv" "$5" <plain >theirs
    seine raw encrypt "${options[@]}" plain | cmp - theirs || fail "encrypting as $1 does"
    seine raw decrypt "${options[@]}" theirs | cmp - plain || fail "decrypting $1"
    seine raw decrypt "${options[@]}" theirs --force -o back
    cmp back plain
}

# The longer one's tag straddles two of the pieces in which the input is read.
for length in 17 $((8 * TEXT - 7)); do
    same_as Twofish/GCM twofish-256-gcm 32 12 a1a2 $length
    same_as 'Twofish/GCM(12)' twofish-128-gcm 16 20 '' $length --tag-length 12
    same_as Twofish/EAX twofish-192-eax 24 33 a1 $length
    same_as 'Twofish/OCB(8)' twofish-256-ocb 32 15 a1 $length --tag-length 8
    same_as 'Twofish/CCM(16,3)' twofish-256-ccm 32 12 a1 $length
    same_as Twofish/SIV twofish-256-siv 64 16 a1 $length
    same_as Twofish/XTS twofish-256-xts 64 16 '' $length
    same_as Twofish/CBC/PKCS7 twofish256 32 16 '' $length
    same_as Threefish-512/CBC/PKCS7 threefish-512-cbc 64 64 '' $length
    same_as Threefish-512/EAX threefish-512-eax 64 64 a1 $length --tag-length 64
    same_as Threefish-512/OCB threefish-512-ocb 64 12 a1 $length
    same_as 'CTR-BE(Threefish-512)' threefish-512-ctr 64 16 '' $length
done
