#!/bin/bash
# examples/twine_gateway.c
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"


key_of() {
    printf %032x $((1000003 * $1))
}

# message DEVICE COUNTER TEXT [OWNER_OF_THE_KEY]
message() {
    local nonce
    nonce=$(printf %08x%08x "$1" "$2")
    echo "$nonce$(eax_seal twine-128 8 "$(key_of "${4:-$1}")" "$nonce" '' "$3")"
}

for device in {500..1}; do
    printf %08x "$device" && key_of "$device" && echo
done >keys

{
    message 1 0 c0ffee
    message 500 7 00112233445566778899aabbccddeeff01
    message 250 4000000000 ff 251
    message 250 1 ''
    message 1 0 c0ffee
    message 1 1 c0ffee | sed 's/^\(.\{15\}\)1/\12/'
    message 1 1 decade
    message 501 0 00
    echo 0000000100000002
    echo 'not hex'
} | "$EXAMPLES/twine-gateway" keys >verdicts

expect_equal "$(sed 's/ $//' verdicts)" "device 00000001: c0ffee
device 000001f4: 00112233445566778899aabbccddeeff01
refused: not authentic
device 000000fa:
refused: replayed
refused: not authentic
device 00000001: decade
refused: unknown device
refused: malformed
refused: malformed"
