#!/bin/bash
# examples/personalized_mac.c
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

key=$(openssl rand -hex 32)
echo 'a message' >message

for purpose in invoices receipts; do
    "$EXAMPLES/personalized-mac" "$key" $purpose <message >tag
    expect_equal "$(cat tag)" "$(openssl mac -macopt "hexkey:$key" -macopt custom:$purpose \
        -macopt size:32 -in message -binary SKEIN-512-MAC | to_hex)"
    mv tag $purpose
done
! cmp -s invoices receipts || fail "the purpose made no difference"
