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
expect_exit 1 'outside ASCII' seine decrypt --password-file <(echo $'e\xcc\x81') sealed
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

# A key file is not stretched, so a new file takes text only if it spells 256 bits.
hex=$(to_hex <key) base64=$(base64 <key) phrase='my dog is called Rex and he is seven years old next May'
in_utf16() {
    printf '\xef\xbb\xbf%s\r\n' "$2" | iconv -f UTF-8 -t "UTF-16$1"
}
for text in "$hex" "${hex^^}\r\n" "\xef\xbb\xbf0x$hex\n" "$(od -An -tx1 key)" "$base64\n" "${base64%=}" \
    "$(sample 200 | base64)" "$(sample 251 | tail -c 48 | base64 | tr +/ -_)"; do
    seine encrypt --key-file <(printf %b "$text") plain >sealed || fail "$text"
done
seine encrypt --key-file <(in_utf16 LE "$hex") plain >sealed
seine encrypt --key-file <(head -c 32 /dev/zero) plain >sealed
for text in "$phrase" "\xef\xbb\xbf$phrase\r\n" "${phrase// /-}\n" "${phrase// /\\n}" "${phrase// /}" \
    "$phrase \xe9" 'мою собаку зовут Рекс' "${hex:1}\n" "$(head -c 31 key | base64)" "$base64 $base64" \
    MyDogIsCalledRexAndHeIsSevenYearsOldNextMayOk1 ToBeOrNotToBeThatIsTheQuestionWhetherTisNobler; do
    expect_exit 2 'use --password-file' seine encrypt --key-file <(printf %b "$text") plain
done
for order in LE BE; do
    for text in "$phrase" 'моюсобакузовутРексемусемьлет' '我的狗叫雷克斯，它明年五月就七岁了。' \
        'わたしのいぬはレックスといいます' '우리강아지이름은렉스이고일곱살입니다'; do
        expect_exit 2 'use --password-file' seine encrypt --key-file <(in_utf16 $order "$text") plain
    done
done
# Random bytes may start as UTF-16 does.
seine encrypt --key-file <(from_hex "fffe$(counting_hex 140 30)") plain >sealed

# Release 1 took such a key, and its files still open.
echo "$phrase" >phrase
base64 -d >released <<END
c2VpbmUvMQoBAAAAAAAAAJaR8Q9fOB280OMevmp70PgoY1pPleYW3b0nEaqeddPnkOiHeI+mxnZB
nBW1tYBHeuz4bWAg9W3FNQ9/nLH5QqtbDIRxThizFHzGOYkPNMiNfxGyJ5A=
END
seine decrypt --key-file phrase released | cmp - plain
expect_exit 2 'use --new-password-file' seine rekey --key-file phrase --new-key-file phrase released
seine rekey --key-file phrase --new-password-file phrase --cost 10 released
seine decrypt --password-file phrase released | cmp - plain

# The first line of a PEM key is no secret.
printf '%s\n' '-----BEGIN PRIVATE KEY-----' "$base64" '-----END PRIVATE KEY-----' >key.pem
expect_exit 2 'every such PEM file' seine encrypt --password-file key.pem plain
expect_exit 2 'every such PEM file' seine rekey --password-file phrase --new-password-file key.pem released
expect_exit 1 'wrong password' seine decrypt --password-file key.pem released

# resaved ORIGINAL COPY ADVICE
resaved() {
    seine encrypt --key-file <(printf %b "$1") plain >sealed
    printf %b "$2" >saved
    expect_exit 1 "$3" seine decrypt --key-file saved sealed
}
resaved "$hex\n" "$hex\r\n" 'LF line ends, one at its end, and no byte-order mark'
resaved "$hex\n" "$hex" 'has LF line ends, one at its end'
resaved "$hex" "\xef\xbb\xbf$hex\n\n" 'none at its end, and no byte-order mark'
resaved "\xef\xbb\xbf$hex\r\n$hex\r\n" "$hex\n$hex\n" 'CRLF line ends, one at its end, and a UTF-8'
resaved "$hex\n" "1$hex\r\n" 'wrong key, or a damaged header'
expect_exit 1 'saved again' seine decrypt --key-file <(in_utf16 LE "$hex") sealed
seine encrypt --key-file key plain >sealed
expect_exit 1 'none at its end' seine decrypt --key-file <(cat key && echo) sealed

# No memory is freed with a secret in it.
secret=$hex$hex
echo "$secret" >secret
wiped() {
    SECRET=${secret:32:48} faulty-seine "$@"
}
wiped encrypt --password-file secret --cost 10 plain -o wiped
P=$secret wiped rekey --password-env P --new-key-file secret wiped
wiped decrypt --key-file secret wiped | cmp - plain
expect_exit 1 'saved again' wiped decrypt --key-file <(printf %s "$secret") wiped
{ seine encrypt --key-file key secret && echo; } | expect_exit 1 'goes on' wiped decrypt --key-file key --salvage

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
