#!/usr/bin/env bash
# decrypt --salvage gives every sound chunk in its place, and nothing else.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

size=$((10 * TEXT + 100))
sample $size >plain
seine encrypt --key-file key plain >sealed
salvage=(decrypt --key-file key --salvage --threads 3)

# salvaged LENGTH CHUNK...: the start of the text, with zeros for these chunks.
salvaged() {
    local chunk
    cp plain expected
    for chunk in "${@:2}"; do
        dd if=/dev/zero of=expected bs=$TEXT seek="$chunk" count=1 conv=notrunc status=none
    done
    head -c "$1" expected
}

secret=(--key-file key)

# loses MESSAGES LENGTH CHUNK...: the file `damaged` gives that, read as a file and from a pipe.
loses() {
    local status input
    for input in damaged <(cat damaged); do
        rm -f result
        seine decrypt --salvage --threads 3 "${secret[@]}" "$input" -o result 2>said && status=0 || status=$?
        expect_equal $status 1 "the status"
        # shellcheck disable=SC2053 # a pattern
        [[ $(cut -d: -f3- said | tr '\n' '|') == $1 ]] || fail "wanted $1, but got: $(cat said)"
        salvaged "${@:2}" | cmp - result
    done
}

damage() {
    local chunk
    cp sealed damaged
    for chunk; do
        flipped damaged $((HEADER + chunk * CHUNK + 7)) >flipping && mv flipping damaged
    done
}

seine "${salvage[@]}" sealed 2>said | cmp - plain
expect_equal "$(cat said)" "" "remarks on a sound file"

damage 0
loses ' lost bytes 0 to 65535 of the text; 65536 zeros take their place|' $size 0
damage 2 3 4 5 8
loses ' lost bytes 131072 to 393215 +([^|])| lost bytes 524288 to 589823 +([^|])|' $size 2 3 4 5 8
expect_exit 1 'lost bytes 393000 to 393215' seine "${salvage[@]}" --skip 393000 --length 1000 damaged
cmp out <(part expected 393000 1000)
seine "${salvage[@]}" --length 128K damaged | cmp - <(part plain 0 128K)
damage 10
loses ' lost bytes 655360 to 655459 *| the end is missing or damaged*' $size 10

head -c $((HEADER + 4 * CHUNK)) sealed >damaged
loses ' the end is missing: the file is cut short after 262144 bytes of text|' $((4 * TEXT))
expect_exit 1 'the end is missing' seine "${salvage[@]}" --skip 200000 --length 1M damaged
cmp out <(part plain 200000 62144)
expect_exit 1 'ends before' seine "${salvage[@]}" --skip 200000 --length 1M sealed
cmp out <(part plain 200000 1M)
head -c $((HEADER + 4 * CHUNK + 9)) sealed >damaged
loses ' the end is missing or damaged*' $((4 * TEXT))
head -c $HEADER sealed >damaged
loses ' the end is missing*' 0
{ head -c 200000 sealed && echo && tail -c +200001 sealed; } >damaged
loses " lost bytes 196608 to $size *|*inserted or removed*" $((size + 1)) {3..10}
{ head -c $((4 * TEXT)) plain | seine encrypt --key-file key && cat sealed; } >damaged
loses ' the text ends after 262144 bytes, but the file goes on*' $((4 * TEXT))

# Status 1 comes with a message, even where no byte of the range is lost.
damage 0 10
for skip in 0 $TEXT $size; do
    expect_exit 1 damaged seine "${salvage[@]}" --skip "$skip" --length 0 damaged
done

# Bytes after the last chunk cost nothing: a line end, padding of less or more than a chunk, a file.
goes_on() {
    echo " the text ends after $1 bytes, but the file goes on; what follows is left out|"
}
for ending in echo 'head -c 300 /dev/zero' 'head -c 3M /dev/zero' 'cat sealed'; do
    { cat sealed && $ending; } >damaged
    loses "$(goes_on $size)" $size
done
seine "${salvage[@]}" --skip $((size - 50)) --length 50 damaged | cmp - <(tail -c 50 plain)
expect_exit 1 'try decrypt --salvage' seine decrypt --key-file key damaged
for cipher in twofish threefish; do
    for length in 0 1 15 16 63 64 65 $((TEXT - 1)) $TEXT $((TEXT + 1)); do
        { head -c "$length" plain | seine encrypt --key-file key --cipher $cipher && echo; } >damaged
        expect_exit 1 "ends after $length bytes" seine "${salvage[@]}" damaged
        head -c "$length" plain | cmp - out
    done
done
damage {1..9}
head -c 1M /dev/zero >>damaged
loses " lost bytes 65536 to 655359 +([^|])|$(goes_on $size)" $size {1..9}

FAULT=bad-sector expect_exit 1 'lost bytes 262144 to 327679' faulty-seine "${salvage[@]}" sealed
salvaged $size 4 | cmp - out
rm result
FAULT=bad-pipe expect_exit 1 "the end is missing: $io_error" faulty-seine "${salvage[@]}" -o result < <(cat sealed)
head -c $((8 * TEXT)) plain | cmp - result

damage 1
echo precious >result
expect_exit 2 'never replaces' seine "${salvage[@]}" damaged -o result --force
expect_equal "$(cat result)" precious
rm result
seine keygen -o other.key
expect_exit 1 'wrong key' seine decrypt --salvage --key-file other.key damaged -o result
for offset in 16 47; do
    flipped sealed $offset >damaged
    expect_exit 1 'the damage is in its salt' seine "${salvage[@]}" damaged -o result
done
expect_exit 1 'not a Seine file' seine "${salvage[@]}" pw -o result
[[ ! -e result ]] || fail "an output was left"

# Of the header, only the salt is needed. The masks make a later version, a CR, the other cipher, and
# a password's cost.
fields=' damaged header: its first 16 bytes +([^|])|' check=' damaged header: its check value +([^|])|'
for change in 0:1 6:2 7:7 8:3 8:128 9:1 9:16 15:1; do
    flipped sealed "${change%:*}" "${change#*:}" >damaged
    loses "$fields" $size
done
for offset in 48 79; do
    flipped sealed $offset >damaged
    loses "$check" $size
done
for skip in 100 $((9 * TEXT)); do
    for input in damaged -; do
        expect_exit 1 'check value' seine "${salvage[@]}" --skip $skip --length 1000 $input < <(cat damaged)
        cmp out <(part plain $skip 1000)
    done
done
{ head -c 16 /dev/zero && part sealed 16 32 && head -c 200000 /dev/zero && part sealed 200048 1G; } >damaged
loses "$check lost bytes 0 to 262143 +([^|])|" $size 0 1 2 3
head -c 100 plain | seine encrypt --key-file key --cipher threefish >small
{ flipped small 60 && echo; } >damaged
loses "$check$(goes_on 100)" 100

# A pipe holds more than the chunks that are tried.
sample $((20 * TEXT)) >long
seine encrypt --key-file key long >long.seine
flipped long.seine 60 | expect_exit 1 'check value' seine "${salvage[@]}"
cmp out long

secret=(--password-file pw)
head -c 100 plain | seine encrypt "${secret[@]}" --cost 12 --cipher threefish >small
for mask in 1 12 64; do
    flipped small 9 $mask >damaged
    loses "$fields" 100
done
flipped damaged 50 >flipping && mv flipping damaged
loses "$check" 100
expect_no_leftovers
