#!/usr/bin/env bash
# What is encrypted comes back, and so do the files of earlier releases and of other programs.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

opened=0
for file in "$data"/*.seine "$SEINE_VECTORS"/seine/*.seine; do
    [[ -f $file ]] || continue
    length=${file##*_} secret=(--password-file pw)
    [[ ${file##*/} != *_key_* ]] || secret=(--key-file key)
    seine decrypt "${secret[@]}" "$file" | cmp - <(sample "${length%.seine}") || fail "$file"
    opened=$((opened + 1))
done
((opened >= 6)) || fail "frozen files are missing"

# Around the ends of a block, a chunk, and the four chunks that a thread takes at a time.
for length in 0 1 63 64 $((TEXT - 1)) $TEXT $((TEXT + 1)) $((4 * TEXT - 1)) $((4 * TEXT)) \
    $((4 * TEXT + 1)) $((41 * TEXT + 5)); do
    sample "$length" >plain
    chunks=$((length == 0 ? 1 : (length + TEXT - 1) / TEXT))
    for cipher in twofish threefish; do
        seine encrypt --cipher $cipher --key-file key --threads 3 plain >sealed
        expect_equal "$(size_of sealed)" $((HEADER + length + 16 * chunks)) "the size"
        seine decrypt --key-file key --threads 1 sealed | cmp - plain
        sample "$length" | seine encrypt --key-file key --threads 1 --cipher $cipher - |
            seine decrypt --threads 7 --key-file key | cmp - plain
    done
done

# A pipe that delivers a few bytes at a time.
dd if=sealed bs=1021 status=none | seine decrypt --key-file key | cmp - plain

start_of() {
    seine encrypt "$@" /dev/null | to_hex | cut -c-32
}
magic=$(printf 'seine/1\n' | to_hex)
expect_equal "$(start_of --key-file key)" "${magic}0100000000000000"
expect_equal "$(start_of --password-file pw --cost 10 --cipher threefish)" "${magic}020a000000000000"
expect_equal "$(start_of --password-file pw)" "${magic}0112000000000000" "the default cost"
[[ $(seine encrypt --key-file key pw | to_hex) != "$(seine encrypt --key-file key pw | to_hex)" ]] ||
    fail "two files have one salt"

# No configuration is read, and no module.
echo 'not a [ configuration' >broken.cnf
OPENSSL_CONF=broken.cnf OPENSSL_MODULES=/nowhere seine decrypt --key-file key sealed | cmp - plain
SEINE_CPU=portable seine decrypt --key-file key sealed | cmp - plain
