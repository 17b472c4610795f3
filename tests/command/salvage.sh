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

# loses MESSAGES LENGTH CHUNK...: the file `damaged` gives that, read as a file and from a pipe.
loses() {
    local status input
    for input in damaged <(cat damaged); do
        rm -f result
        seine "${salvage[@]}" "$input" -o result 2>said && status=0 || status=$?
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

FAULT=bad-sector expect_exit 1 'lost bytes 262144 to 327679' faulty-seine "${salvage[@]}" sealed
salvaged $size 4 | cmp - out

damage 1
echo precious >result
expect_exit 2 'never replaces' seine "${salvage[@]}" damaged -o result --force
expect_equal "$(cat result)" precious
rm result
seine keygen -o other.key
expect_exit 1 'wrong key' seine decrypt --salvage --key-file other.key damaged -o result
for offset in 0 9 20 60; do
    flipped sealed $offset >damaged
    expect_exit 1 'cannot recover from a damaged header' seine "${salvage[@]}" damaged -o result
done
[[ ! -e result ]] || fail "an output was left"
expect_no_leftovers
