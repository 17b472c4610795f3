#!/usr/bin/env bash
# Every cipher through `raw`, with its padding, its tag and its wrong calls.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

seine list | sed -n '2,/^$/s/^  //p' >ciphers
(($(wc -l <ciphers) > 80)) || fail "too few ciphers"
sample 1000 >plain
sample 1024 >blocks
while read -r name key_bytes iv_bytes _; do
    key=$(counting_hex 0 "$key_bytes") iv=$(counting_hex 9 "$iv_bytes") text=plain
    options=("$name" --key "$key" ${iv:+--iv "$iv"})
    [[ $name != *-@(LRW|WRAP) ]] || text=blocks
    [[ $name != *-CTS ]] || options+=(--cts-mode CS1)
    seine raw encrypt "${options[@]}" $text >sealed
    seine raw decrypt "${options[@]}" sealed | cmp - $text || fail "$name"
    case $name in
    *-@(GCM|EAX|OCB|CCM|SIV|WRAP|WRAP-PAD))
        flipped sealed 500 | expect_exit 1 '' seine raw decrypt "${options[@]}"
        [[ ! -s out ]] || fail "$name released unverified text"
        [[ $name != *-WRAP* ]] || continue
        seine raw encrypt "${options[@]}" --aad 01 /dev/null >sealed
        [[ $name == TWINE* ]] && tag=8 || tag=16
        expect_equal "$(size_of sealed)" "$tag" "$name's tag"
        seine raw decrypt "${options[@]}" --aad 01 sealed | cmp - /dev/null
        expect_exit 1 'authentication failed' seine raw decrypt "${options[@]}" --aad 02 sealed
        ;;
    THREEFISH-1024-[A-Z]* | THREEFISH-*-@(ECB|CBC) | *-XTS) ;; # which openssl enc cannot do
    *) openssl enc "-$name" -K "$key" ${iv:+-iv "$iv"} -in $text | cmp - sealed || fail "$name" ;;
    esac
done <ciphers

iv=$(counting_hex 0 16)
cbc=(twofish-256-cbc --key-file key --iv "$iv")
gcm=(twofish-256-gcm --key-file key --iv 0102)

# Around the end of a piece, which is 256 KiB.
for length in 0 $((4 * TEXT - 17)) $((4 * TEXT - 16)) $((4 * TEXT - 1)) $((4 * TEXT)) $((36 * TEXT + 1)); do
    sample "$length" >text
    seine raw encrypt "${cbc[@]}" --threads 3 text >sealed
    openssl enc -twofish-256-cbc -K "$(to_hex <key)" -iv "$iv" -in text | cmp - sealed
    seine raw decrypt "${cbc[@]}" sealed | cmp - text
    seine raw encrypt "${gcm[@]}" text | seine raw decrypt "${gcm[@]}" --force -o back
    cmp back text
done
seine raw encrypt "${gcm[@]}" text >sealed
flipped sealed 0 >damaged
for output in - result /dev/stdout; do
    expect_exit 1 'authentication failed' seine raw decrypt "${gcm[@]}" damaged -o $output
    [[ ! -s out && ! -e result ]] || fail "unverified text was released"
done
expect_no_leftovers
head -c 15 sealed | expect_exit 1 'shorter than its tag' seine raw decrypt "${gcm[@]}"

# What is held grows as a pipe gives more, and a file of /proc claims to be empty.
siv=(twofish-256-gcm-siv --key-file key --iv "${iv:8}")
sample $((70 * TEXT)) >long
seine raw encrypt "${siv[@]}" < <(cat long) | seine raw decrypt "${siv[@]}" | cmp - long
[[ ! -r /proc/version ]] || seine raw encrypt twofish-256-wrap-pad --key-file key /proc/version |
    seine raw decrypt twofish-256-wrap-pad --key-file key | cmp - <(cat /proc/version)

truncate -s 2G sparse
expect_exit 1 'write to a file with -o' seine raw decrypt "${gcm[@]}" sparse
expect_exit 1 'up to 1 GiB' seine raw encrypt twofish-128-siv --key-file key sparse -o result
expect_exit 1 'use --sector-size' seine raw encrypt twofish-128-xts --key-file key --iv "$iv" sparse
ccm=(twofish-256-ccm --key-file key --iv "${iv:6}")
expect_exit 1 'at most 65535 bytes under this IV; use a shorter IV' seine raw encrypt "${ccm[@]}" sparse
expect_exit 1 'use a shorter IV' seine raw decrypt "${ccm[@]}" /dev/zero
expect_exit 1 'use a shorter IV' seine raw encrypt "${ccm[@]}" --length 65536 text
seine raw encrypt "${ccm[@]}" --length 65535 text | seine raw decrypt "${ccm[@]}" | cmp - <(sample 65535)
seine raw encrypt "${ccm[@]}" --iv "${iv:18}" text | seine raw decrypt "${ccm[@]}" --iv "${iv:18}" |
    cmp - text
expect_exit 1 'use OCB or EAX' seine raw encrypt "${gcm[@]}" --length $((2 ** 36 - 31)) /dev/zero -o /dev/full
expect_exit 1 'No space left' seine raw encrypt "${gcm[@]}" --length $((2 ** 36 - 32)) /dev/zero -o /dev/full
twine=(--key "$iv" --iv "${iv:16}" sparse -o /dev/full)
expect_exit 1 'at most 2147483648 bytes under one key' seine raw encrypt twine-128-cbc "${twine[@]}"
expect_exit 1 'No space left' seine raw encrypt twine-128-cbc --padding none "${twine[@]}"
expect_exit 1 'at most 268435456 bytes under one key' seine raw encrypt twine-128-cfb8 "${twine[@]}"
expect_exit 1 'No space left' seine raw decrypt twine-128-cfb8 "${twine[@]}"
expect_exit 1 'at least 16' seine raw encrypt twofish-256-cbc-cts --cts-mode CS1 --key-file key --iv "$iv" pw
expect_exit 1 'empty input' seine raw encrypt twofish-128-xts --key-file key --iv "$iv" /dev/null

# repad FROM TO HEX: encrypts with one padding, and decrypts with another, in blocks of 8.
repad() {
    local twine=(twine-80-ecb --key "${iv:12}")
    from_hex "$3" | seine raw encrypt "${twine[@]}" --padding "$1" >padded
    seine raw decrypt "${twine[@]}" --padding "$2" padded >unpadded || return
    to_hex <unpadded
}
expect_equal "$(repad pkcs7 none aabbcc)" aabbcc0505050505
expect_equal "$(repad pkcs7 none '')" 0808080808080808
expect_equal "$(repad zero none aabbcc)" aabbcc0000000000
expect_equal "$(repad zero none 0102030405060708)" 0102030405060708
expect_equal "$(repad none zero aa000000000000000000000000000000)" aa00000000000000
expect_equal "$(repad zero zero 00aa00bb00)" 00aa00bb
expect_equal "$(repad none pkcs7 0102030405020202)" 010203040502
for block in '' 0102030405060700 0102030405060302 09090909090909090909090909090909; do
    expect_exit 1 'wrong padding' repad none pkcs7 "$block"
done
expect_exit 1 '1000 bytes are not whole blocks of 16' seine raw encrypt "${cbc[@]}" --padding none plain
expect_exit 1 'not whole blocks of 32' seine raw decrypt threefish-256-ecb --key-file key plain
expect_exit 1 'not whole blocks' seine raw decrypt "${cbc[@]}" text
[[ ! -s out ]] || fail "a file of the wrong size was not refused at once"

# A pipe's fault shows only in its last piece. All the others come out, even to a slow reader.
for threads in 1 3; do
    expect_exit 1 'not whole blocks' bash -o pipefail -c 'seine "$@" | { sleep 0.3 && wc -c; }' bash \
        raw decrypt "${cbc[@]}" --threads $threads < <(sample $((8 * TEXT + 1)))
    expect_equal "$(<out)" $((8 * TEXT)) "the bytes before the fault"
done

ctr=(raw encrypt twofish-256-ctr --key-file key)
part plain 100 333 | seine "${ctr[@]}" --iv "$iv" >expected
seine "${ctr[@]}" --iv "$iv" --skip 100 --length 333 plain | cmp - expected
seine "${ctr[@]}" --iv "$iv" --skip 100 --length 333 < <(cat plain) | cmp - expected
seine "${ctr[@]}" --iv "$iv" --skip 1000 plain | cmp - /dev/null
for range in '--skip 1001' '--length 1001' '--skip 999 --length 2'; do
    # shellcheck disable=SC2086 # a list of words
    for file in plain -; do
        expect_exit 1 'ends before' seine "${ctr[@]}" --iv "$iv" $range $file -o result < <(cat plain)
    done
done

for form in "0x$iv" "0X${iv^^}" "$(from_hex "$iv" | od -An -tx1 -w5)" " $iv"$'\r\n' \
    "$(from_hex "$iv" | od -An -tx1 | cut -c2- | tr ' ' :)"; do
    part plain 100 333 | seine "${ctr[@]}" --iv "$form" | cmp - expected || fail "hex as $form"
done

# CS3 always swaps the last two blocks of CBC, CS2 only if the last is partial, and CS1 never.
for case in CS1:32:AB CS2:32:AB CS3:32:BA CS1:20:aB CS2:20:Ba cs3:20:Ba; do
    IFS=: read -r mode length order <<<"$case"
    chained=$(head -c "$length" plain | seine raw encrypt "${cbc[@]}" --padding zero | to_hex)
    declare -A blocks=([A]=${chained:0:32} [a]=${chained:0:8} [B]=${chained:32})
    cts=(twofish-256-cbc-cts "${cbc[@]:1}" --cts-mode "$mode")
    seine raw encrypt "${cts[@]}" --length "$length" plain >stolen
    expect_equal "$(to_hex <stolen)" "${blocks[${order:0:1}]}${blocks[${order:1}]}" "$case"
    seine raw decrypt "${cts[@]}" stolen | cmp - <(head -c "$length" plain)
done

wrong() {
    expect_exit 2 "$1" seine raw encrypt "${@:2}" blocks
}
for form in "${iv}0" "0 ${iv:1}" "${iv:2}0g" "00x$iv"; do
    wrong '--iv takes hex' twofish-256-ctr --key-file key --iv "$form"
done
expect_exit 2 'say encrypt or decrypt' seine raw twofish-256-cbc plain
wrong 'TWOFISH-128-XTS or TWOFISH-192-XTS or TWOFISH-256-XTS?' twofish-xts
wrong 'did you mean THREEFISH-512-CBC?' threfish-512-cbc
wrong 'no cipher aes-256-cbc' aes-256-cbc
wrong 'no cipher' 1.3.6.1.4.1.25258.3.102
wrong 'either --key-file or --key' twofish-256-ecb
wrong 'either --key-file or --key' twofish-128-ecb --key "$iv" --key-file key
wrong 'key of 32 bytes, not 16' twofish-256-ecb --key "$iv"
wrong 'pads a short key with zeros' twofish-192-ecb --key "${iv}01"
wrong 'does not use --cts-mode' "${cbc[@]}" --cts-mode CS3
wrong 'CS1, CS2 or CS3' twofish-256-cbc-cts --cts-mode CS4
wrong 'no hex or line end' twofish-128-ecb --key-file <(echo "$iv")
wrong 'key of 128 bytes, not 64' threefish-1024-ecb --key "$iv$iv$iv$iv"
wrong '16 to 128 bytes, not 15' skein-256-stream --key "${iv:2}" --iv ''
wrong 'halves differ' twofish-128-xts --key "$iv$iv" --iv "$iv"
wrong 'needs --iv' twofish-256-gcm --key-file key
wrong 'IV of 16 bytes, not 15' "${cbc[@]}" --iv "${iv:2}"
wrong 'IV of 16 bytes, not 17' "${cbc[@]}" --iv "${iv}00"
wrong 'IV of 16 or 32 bytes, not 17' threefish-256-ctr --key-file key --iv "${iv}00"
wrong 'tweak of 16 bytes, not 1' threefish-256-ecb --key-file key --tweak 00
wrong 'tag of 1 to 16 bytes, not 17' "${gcm[@]}" --tag-length 17
wrong 'tag of 16 bytes, not 8' twofish-128-siv --key-file key --tag-length 8
wrong 'even length' twofish-256-ccm --key-file key --iv "${iv:8}" --tag-length 5
wrong 'only SIV' "${gcm[@]}" --aad 01 --aad 02
wrong 'does not use --iv' twofish-256-ecb --key-file key --iv "$iv"
wrong 'last --aad' twofish-128-siv --key-file key --iv "$iv"
wrong 'does not use --tweak' "${cbc[@]}" --tweak "$iv"
wrong 'does not use --aad' "${cbc[@]}" --aad 00
wrong 'does not use --tag-length' "${cbc[@]}" --tag-length 16
wrong 'does not use --padding' "${gcm[@]}" --padding none
wrong 'does not use --sector-size' twofish-256-ctr --key-file key --sector-size 512
wrong 'does not use --sector-size' threefish-256-cbc --key-file key --sector-size 512
wrong 'does not use --iv' "${cbc[@]}" --sector-size 512
wrong 'does not use --padding' twofish256 --key-file key --sector-size 512 --padding zero
wrong 'needs --sector-size' "${cbc[@]}" --first-sector 1
for direction in encrypt decrypt; do
    expect_exit 2 'CS1 by default, and BouncyCastle and Botan write CS3' \
        seine raw $direction twofish-256-cbc-cts "${cbc[@]:1}" blocks
    expect_exit 2 'cryptsetup is usually essiv:sha256' \
        seine raw $direction twofish-256-cbc --key-file key --sector-size 512 blocks
done
wrong 'multiple of 512' twofish256 --key-file key --sector-size 520
wrong 'not go with benbi' twofish-128-lrw --key-file key --sector-size 512 --iv-large-sectors
