#!/usr/bin/env bash
# TWINE-CBC encrypts exactly 2^28 blocks under one key, and decrypts more.
# shellcheck source=tests/robustness/sweep.sh
. "$SEINE_SOURCE/tests/robustness/sweep.sh"

limit=$((8 << 28))
enc=(openssl enc -twine-80-cbc -nopad -K 00112233445566778899 -iv 0011223344556677)

expect_equal "$(head -c $((limit + 8)) /dev/zero | "${enc[@]}" -d | wc -c)" $((limit + 8))
! head -c $((limit + 8)) /dev/zero | "${enc[@]}" 2>err | wc -c >count || fail "it did not stop"
expect_equal "$(cat count)" $limit "bytes encrypted"
grep -q 'at most 2048 MiB under one key' err || fail "$(cat err)"
