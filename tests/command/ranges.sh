#!/usr/bin/env bash
# decrypt --skip and --length.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

decrypt=(seine decrypt --key-file key)

# gives FILE SKIP [LENGTH]: from the file, and from a pipe.
gives() {
    part plain "$2" "${3:-1G}" >expected
    "${decrypt[@]}" --skip "$2" ${3:+--length "$3"} "$1" | cmp - expected || fail "$*"
    "${decrypt[@]}" --skip "$2" ${3:+--length "$3"} < <(cat "$1") | cmp - expected || fail "piped $*"
}

# refuses TEXT FILE SKIP [LENGTH]
refuses() {
    expect_exit 1 "$1" "${decrypt[@]}" --skip "$3" ${4:+--length "$4"} -o result "$2"
    expect_exit 1 "$1" "${decrypt[@]}" --skip "$3" ${4:+--length "$4"} -o result < <(cat "$2")
}

for size in 0 10 $TEXT $((6 * TEXT + 10)) $((8 * TEXT)); do
    sample "$size" >plain
    seine encrypt --key-file key plain >sealed
    for skip in 0 $((size / 2)) "$size"; do
        gives sealed "$skip"
        gives sealed "$skip" 0
        gives sealed "$skip" $((size - skip))
        refuses 'ends before' sealed "$skip" $((size - skip + 1))
    done
    for skip in $((size + 1)) $((size + TEXT)) $((2 ** 63 - 1)); do
        refuses 'ends before' sealed "$skip"
        refuses 'ends before' sealed "$skip" "$skip"
    done
done
for skip in $((TEXT - 1)) $TEXT $((TEXT + 1)); do
    for length in 1 $((TEXT - 1)) $TEXT $((4 * TEXT + 1)); do
        gives sealed "$skip" "$length"
    done
done

# Only the chunks that hold the range count.
flipped sealed $((HEADER + 2 * CHUNK + 5)) >damaged
gives damaged 0 $((2 * TEXT))
gives damaged $((3 * TEXT))
gives damaged $((3 * TEXT)) 1
refuses "the chunk at offset $((HEADER + 2 * CHUNK)) is damaged" damaged 0 $((2 * TEXT + 1))
refuses "the chunk at offset $((HEADER + 2 * CHUNK)) is damaged" damaged $((3 * TEXT - 1))
FAULT=bad-sector faulty-seine decrypt --key-file key --skip $((5 * TEXT)) sealed | cmp - <(part plain $((5 * TEXT)) 1G)
FAULT=bad-sector faulty-seine decrypt --key-file key --length 256K sealed | cmp - <(part plain 0 256K)

# A cut file has its ranges, but no end.
head -c $((HEADER + 3 * CHUNK)) sealed >short
gives short $TEXT $((2 * TEXT))
refuses 'cut short' short $TEXT
refuses 'cut short' short $((3 * TEXT))
cat sealed pw >extended
gives extended $((7 * TEXT)) $TEXT
refuses extended extended $((7 * TEXT))

# A chunk does not pass for another.
{ head -c $HEADER sealed && part sealed $((HEADER + CHUNK)) 1G; } >shifted
refuses damaged shifted $TEXT 1
[[ ! -e result ]] || fail "an output was left"
