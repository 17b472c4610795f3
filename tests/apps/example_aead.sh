#!/bin/bash
# examples/aead.c
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

aead=$EXAMPLES/aead
key=$(openssl rand -hex 32)
openssl rand -out text 10000

"$aead" seal "$key" label <text >sealed
"$aead" open "$key" label <sealed | cmp - text
expect_failure "not authentic" "$aead" open "$key" other <sealed
[[ ! -s failure.out ]] || fail "text was released before its tag was checked"
head -c 27 sealed | expect_failure "too short" "$aead" open "$key" label

# GCM's text is CTR from block 2, and its tag over no text is GMAC.
nonce=$(head -c 12 sealed | to_hex)
head -c -16 sealed | tail -c +13 | openssl enc -d -twofish-256-ctr -K "$key" -iv "${nonce}00000002" | cmp - text
sealed=$("$aead" seal "$key" label </dev/null | to_hex)
expect_equal "${sealed:24}" "$(printf label | openssl mac -cipher TWOFISH-256-GCM \
    -macopt "hexkey:$key" -macopt "hexiv:${sealed:0:24}" -binary GMAC | to_hex)"
