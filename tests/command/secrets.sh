#!/usr/bin/env bash
# Password files as they are really saved, key files, and their limits.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

echo text >plain
seine encrypt --password-file pw --cost 10 plain >sealed

for form in 'example' 'example\r\n' '\xef\xbb\xbfexample\r\n' '\xef\xbb\xbfexample' 'example\n\n' \
    'example\nnotes\0\n'; do
    printf %b "$form" >saved
    seine decrypt --password-file saved sealed | cmp - plain || fail "$form"
done
seine decrypt --password-file <(echo example) sealed | cmp - plain
seine decrypt --password-file - sealed <pw | cmp - plain
seine decrypt --password-file /dev/fd/3 3<pw <sealed | cmp - plain

# The writer of a pipe need not close it.
mkfifo open-pipe
exec 3<>open-pipe && echo example >&3
seine decrypt --password-file open-pipe sealed | cmp - plain

expect_exit 1 'wrong password' seine decrypt --password-file <(echo ' example') sealed
for form in 'example \n' 'example\r' 'example\r\r\n'; do
    printf %b "$form" >saved
    expect_exit 1 'ends in a space or a lone CR' seine decrypt --password-file saved sealed
done

refuses() {
    printf %b "$2" >saved
    expect_exit 2 "saved: $1" seine encrypt --password-file saved --cost 10 plain
}
for form in '' '\n' '\r\n' '\xef\xbb\xbf\r\n' '\nexample\n'; do
    refuses 'the password is empty' "$form"
done
for form in '\xff\xfee\0x\0\r\0\n\0' '\xfe\xff\0e\0x' 'e\0x\0' '\xff\xfe\xc6\x5b\x01\x78' 'a\0b'; do
    refuses 'the password has a NUL byte or is in UTF-16' "$form"
done

for form in 'example' 'example\n' 'example\r\n' '\xef\xbb\xbfexample\r\n\r\n'; do
    printf -v saved %b "$form"
    P=$saved seine decrypt --password-env P sealed | cmp - plain || fail "$form"
done
P='example ' expect_exit 1 'ends in a space' seine decrypt --password-env P sealed
P=$'example\nmore' expect_exit 2 'P: the variable has text after' seine decrypt --password-env P sealed
P='' expect_exit 2 'P: the variable is empty' seine decrypt --password-env P sealed
P=$'\n' expect_exit 2 'the password is empty' seine decrypt --password-env P sealed
P=$(printf %01024d 0) expect_exit 2 'at most 1023' seine decrypt --password-env P sealed
expect_exit 2 'P: the variable is not set' seine decrypt --password-env P sealed
expect_exit 2 'seine: the variable is not set' seine decrypt --password-env example sealed
P=example expect_exit 2 'not both' seine decrypt --password-env P --key-file key sealed

# The last byte of the longest password counts, and an accent is not normalized.
long=$(printf %01022d 0)
for pair in "${long}a ${long}b" $'\xc3\xa9 e\xcc\x81'; do
    seine encrypt --password-file <(printf '\xef\xbb\xbf%s\r\n' "${pair% *}") --cost 10 plain >sealed
    seine decrypt --password-file <(echo "${pair% *}") sealed | cmp - plain
    expect_exit 1 'wrong password' seine decrypt --password-file <(echo "${pair#* }") sealed
done
refuses 'a password has at most 1023 bytes' "${long}ab\n"
expect_exit 2 'at most 1023' seine encrypt --password-file <(yes | tr -d '\n') plain

sample 1048576 >largest
seine encrypt --key-file largest plain >sealed
seine decrypt --key-file <(cat largest) sealed | cmp - plain
expect_exit 1 'wrong key' seine decrypt --key-file <(flipped largest 1048575) sealed
expect_exit 2 'at most 1 MiB' seine encrypt --key-file <(sample 1048577) plain
expect_exit 2 'at most 1 MiB' seine encrypt --key-file /dev/zero plain
expect_exit 2 'at least 32 bytes, not 31' seine encrypt --key-file <(sample 31) plain
expect_exit 2 'is empty' seine encrypt --key-file /dev/null plain
expect_exit 1 'missing: No such file' seine encrypt --key-file missing plain

ln key alias
for option in --key-file --password-file; do
    expect_exit 2 'also the input' seine encrypt $option key alias
    expect_exit 2 'also the input' seine decrypt $option /dev/stdin <key
    expect_exit 2 'also the input' seine encrypt $option /dev/fd/0 < <(echo text)
    expect_exit 2 'also the input' seine encrypt $option - < <(echo text)
done
expect_exit 2 'also the input' seine raw encrypt twofish-256-ecb --key-file key alias
expect_exit 1 'also the input' skeinsum --key-file /dev/stdin < <(echo text)

# With no terminal, the first line of the data must not become the password.
for command in encrypt decrypt; do
    {
        expect_exit 2 'no terminal' setsid -w seine $command -o result
        cmp - pw || fail "the input was read"
    } < <(cat pw)
done
[[ ! -e result ]] || fail "an output was left"
