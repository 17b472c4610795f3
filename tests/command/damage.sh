#!/usr/bin/env bash
# Every change to a file is named, and no byte of it, or after it, is released.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample $((5 * TEXT + 100)) >plain
seine encrypt --key-file key plain >sealed
size=$(size_of sealed)
secret=(--key-file key)
vague='damaged, cut short or extended'

# rejects TEXT GOOD_CHUNKS: the file on standard input.
rejects() {
    cat >changed
    expect_exit 1 "$1" seine decrypt "${secret[@]}" --threads 3 changed
    head -c $(($2 * TEXT)) plain | cmp - out || fail "not $2 chunks before '$1'"
}

# The header, then the chunks with these numbers.
chunks() {
    head -c $HEADER sealed
    for number; do
        part sealed $((HEADER + number * CHUNK)) $CHUNK
    done
}

for ((i = 0; i < HEADER; i++)); do
    flipped sealed $i 128 | if ((i < 8)); then
        rejects 'not a Seine file' 0
    elif ((i < 16)); then
        rejects 'damaged header:' 0
    else
        rejects 'wrong key, or a damaged header' 0
    fi
done
flipped sealed 6 3 | rejects 'newer format' 0
{ printf seine/10 && tail -c +8 sealed; } | rejects 'newer format' 0
flipped sealed 8 3 | rejects 'wrong key, or a damaged header' 0
flipped sealed 9 10 | rejects 'encrypted with a password' 0
flipped sealed 9 9 | rejects 'cost is not from 10 to 20' 0
flipped sealed 9 21 | rejects 'cost is not from 10 to 20' 0
rejects 'not a Seine file' 0 <plain

for number in 0 1 2 3 4; do
    start=$((HEADER + number * CHUNK))
    for offset in $start $((start + TEXT - 1)) $((start + TEXT)) $((start + CHUNK - 1)); do
        flipped sealed "$offset" | rejects "the chunk at offset $start is damaged;" $number
    done
done
flipped sealed $((size - 1)) | rejects "$vague" 5
chunks 0 2 3 4 5 | rejects "offset $((HEADER + CHUNK)) is damaged" 1
chunks 1 2 3 4 5 | rejects "offset $HEADER is damaged" 0
chunks 0 1 2 3 5 | rejects "$vague" 4
chunks 0 1 1 2 3 4 5 | rejects "offset $((HEADER + 2 * CHUNK)) is damaged" 2
chunks 0 1 2 4 3 5 | rejects "offset $((HEADER + 3 * CHUNK)) is damaged" 3
chunks 0 1 2 3 4 5 5 | rejects "$vague" 5
seine encrypt --key-file key plain | tail -c +$((HEADER + 1)) | cat <(chunks) - |
    rejects "offset $HEADER is damaged" 0

rejects 'it is empty' 0 </dev/null
for length in 1 7 8 9 16 47 48 49 79; do
    head -c $length sealed | rejects 'cut short within its header' 0
done
for number in 0 1 2 3 4 5; do
    boundary=$((HEADER + number * CHUNK))
    head -c $boundary sealed | rejects "cut short at a chunk boundary, after $boundary" $number
    for extra in 1 15 16 17; do
        head -c $((boundary + extra)) sealed | rejects "$vague" $number
        ((number == 0)) || head -c $((boundary - extra)) sealed | rejects "$vague" $((number - 1))
    done
done
head -c $((size - 1)) sealed | rejects "$vague" 5

# After a last chunk that is empty, short or full, and one that also ends a thread's share.
for length in 0 100 $TEXT $((4 * TEXT)); do
    head -c "$length" plain | seine encrypt --cipher threefish --key-file key >whole
    for extra in 1 16; do
        cat whole <(head -c $extra plain) | rejects "$vague" $((length > TEXT ? 3 : 0))
    done
done
cat whole whole | rejects "$vague" 3

# Only its key can write an empty chunk after a full one, and the format forbids that too.
file_key=$(openssl kdf -keylen 96 -binary -kdfopt "hexkey:$(to_hex <key)" \
    -kdfopt "hexinfo:$(head -c 48 sealed | to_hex)" SKEIN-512-KDF | to_hex)
last_chunk() {
    seine raw encrypt twofish-256-ocb --key "${file_key:64:64}" --iv 000000000000000000000101
}
cat <(chunks 0) <(echo more | last_chunk) | seine decrypt --key-file key >/dev/null
cat <(chunks 0) <(last_chunk </dev/null) | rejects "$vague" 1

flipped sealed $((size - 1)) >changed
expect_exit 1 "$vague" seine decrypt --key-file key changed -o result
[[ ! -e result ]] || fail "a damaged file left an output"
expect_no_leftovers

flipped key 31 >other.key
secret=(--key-file other.key) && rejects 'wrong key' 0 <sealed
secret=(--password-file pw) && rejects 'encrypted with a key file' 0 <sealed
seine encrypt --password-file pw --cost 10 plain >sealed
flipped sealed 9 1 | rejects 'wrong password, or a damaged header' 0
echo Example >pw && rejects 'wrong password' 0 <sealed

# A file that went through a transfer or an editor as text is told from a foreign one.
echo text | seine encrypt --key-file key >binary
sed '1s/$/\r/' binary >crlf
expect_exit 1 'line ends changed' seine decrypt --key-file key crlf
tr '\n' '\r' <binary | expect_exit 1 'line ends changed' seine decrypt --key-file key
for encoding in UTF-16 UTF-16LE UTF-16BE; do
    iconv -f ISO-8859-1 -t $encoding crlf | expect_exit 1 "PowerShell's >" seine decrypt --key-file key
done
cat <(printf '\xef\xbb\xbf') binary | expect_exit 1 'saved as text' seine decrypt --key-file key
sed 's/[\x80-\xff]/\xef\xbf\xbd/g' binary | expect_exit 1 'saved as text' seine decrypt --key-file key
