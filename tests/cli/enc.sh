#!/usr/bin/env bash
# `openssl enc`: the headline command, every cipher that it accepts, and its failures.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

zeros=00000000000000000000000000000000
expect_equal "$(from_hex $zeros | openssl enc -twofish-256-cbc -nopad -iv $zeros \
    -K 0123456789ABCDEFFEDCBA987654321000112233445566778899AABBCCDDEEFF | to_hex)" \
    37527be0052334b89f0cfccae87cfa20 "the Twofish paper's vector"

# The records guard users' files: they hold the key and IV sizes that enc derives by. Never change
# one. A cipher that enc accepts and that has no record fails here, with the line to add.
frozen=$SEINE_SOURCE/tests/data/frozen-enc.txt
seq 1 100 | head -c 256 >short
seq 1 20000 >long
checked=0
for name in $(openssl list -cipher-algorithms | grep '@ seine' | grep -oE '(TWOFISH|TWINE|THREEFISH|SKEIN)-[-0-9A-Z]+'); do
    stored=$(awk -v name="$name" '$1 == name { print $2 }' "$frozen")
    if [[ -n $stored ]]; then
        echo "$stored" >record
        open=(openssl enc -d "-$name" -pbkdf2 -k frozen -a -A -in record)
        # On OpenSSL 3.5 and 4, a key wrap gets the password's IV only on request, as the manual says.
        [[ $name != *WRAP* ]] || open+=(-iv "$("${open[@]}" -P | sed -n 's/^iv *=//p')")
        "${open[@]}" | cmp - short
        checked=$((checked + 1))
    elif record=$(openssl enc "-$name" -pbkdf2 -k frozen -a -A -in short 2>/dev/null); then
        fail "no record: $name $record"
    fi
done
expect_equal $checked "$(grep -cv '^#' "$frozen")" "records checked"

for name in twofish-256-cbc twofish128 twofish-192-ofb8 twine-80-cbc twine-128-ctr \
    threefish-512-ctr threefish-1024-512-ctr skein-512-stream; do
    for length in 0 1 65537; do
        head -c $length long >plain
        openssl enc "-$name" -pbkdf2 -iter 1 -k secret -in plain -out sealed
        openssl enc -d "-$name" -pbkdf2 -iter 1 -k secret -in sealed | cmp - plain
    done
done

raw=(-K "$zeros$zeros" -iv "$zeros")
openssl enc -twofish-256-cbc "${raw[@]}" -in long -out sealed
head -c 1000 sealed >truncated
expect_failure "truncated" openssl enc -d -twofish-256-cbc "${raw[@]}" -in truncated
head -c 1600 sealed >unpadded
expect_failure "wrong padding" openssl enc -d -twofish-256-cbc "${raw[@]}" -in unpadded
expect_failure "CTR takes any length" openssl enc -threefish-256-cbc "${raw[@]}" -in truncated
expect_failure "THREEFISH-1024-512-CTR" openssl enc -threefish-1024-ctr -pbkdf2 -k secret -in short
SEINE_CPU=pentium expect_failure 'SEINE_CPU is "pentium"' openssl enc -twofish-256-cbc "${raw[@]}" -in short
