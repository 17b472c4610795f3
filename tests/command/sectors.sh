#!/usr/bin/env bash
# A sector of an image is what the cipher gives for it alone, under the IV that dm-crypt would use.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample $((300 * 4096)) >plain
zeros=0000000000000000

# sector_has_iv CIPHER SIZE INDEX IV [OPTION...]
sector_has_iv() {
    local cipher=("$1" --key-file key) size=$2 offset=$(($2 * $3)) iv=$4 padding=()
    shift 4
    if [[ ${cipher[0]} == *cbc ]]; then
        padding=(--padding none)
        set -- --sector-iv plain64 "$@"
    fi
    seine raw encrypt "${cipher[@]}" --sector-size "$size" --threads 3 "$@" plain >image
    part plain $offset "$size" | seine raw encrypt "${cipher[@]}" --iv "$iv" "${padding[@]}" |
        cmp - <(part image $offset "$size") || fail "${cipher[0]}, $size, $offset, $*"
    seine raw decrypt "${cipher[@]}" --sector-size "$size" --threads 1 "$@" < <(cat image) | cmp - plain
}

for cipher in twofish-128-xts twofish-256-cbc; do
    sector_has_iv $cipher 512 0 $zeros$zeros
    sector_has_iv $cipher 512 2399 5f09000000000000$zeros
    sector_has_iv $cipher 4096 1 0800000000000000$zeros
    sector_has_iv $cipher 1536 799 5d09000000000000$zeros
    sector_has_iv $cipher 409600 2 4006000000000000$zeros
    sector_has_iv $cipher 4096 299 2b01000000000000$zeros --iv-large-sectors
    sector_has_iv $cipher 4096 2 0700000000000000$zeros --iv-large-sectors --first-sector 5
    sector_has_iv $cipher 512 2 0100000001000000$zeros --first-sector 4294967295
    sector_has_iv $cipher 512 2 0100000000000000$zeros --first-sector 4294967295 --sector-iv plain
    sector_has_iv $cipher 512 7 $zeros$zeros --first-sector 3 --sector-iv null
    essiv=$(from_hex 5809000000000000$zeros |
        openssl enc -twofish-256-ecb -nopad -K "$(sha256sum <key | cut -c-64)" | to_hex)
    sector_has_iv $cipher 4096 299 "$essiv" --sector-iv essiv:sha256
done
sector_has_iv twofish-128-lrw 512 0 ${zeros}0000000000000001
sector_has_iv twofish-128-lrw 4096 299 ${zeros}0000000000012b01
sector_has_iv twofish-128-lrw 512 1 00000000000000010000000000000021 --first-sector $((1 << 59))
sector_has_iv twofish-128-lrw 512 3 0300000000000000$zeros --sector-iv plain64
sector_has_iv twofish-128-xts 512 3 ${zeros}0000000000000061 --sector-iv benbi

xts=(twofish-128-xts --key-file key --sector-size 512)
seine raw encrypt "${xts[@]}" plain >image
cat pw image | seine raw decrypt "${xts[@]}" --skip "$(size_of pw)" | cmp - plain
seine raw decrypt "${xts[@]}" --skip 1024 --first-sector 2 --length 512 image |
    cmp - <(part plain 1024 512)
seine raw decrypt "${xts[@]}" /dev/null | cmp - /dev/null

cat pw >>image
expect_exit 1 'not whole sectors of 512' seine raw decrypt "${xts[@]}" image
[[ ! -s out ]] || fail "a file of the wrong size was not refused at once"
expect_exit 1 'not whole sectors of 512' seine raw decrypt "${xts[@]}" -o result < <(cat image)
[[ ! -e result ]] || fail "an output was left"
