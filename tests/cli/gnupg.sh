#!/usr/bin/env bash
# Decrypts an OpenPGP message that GnuPG has just encrypted with Twofish.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"
need gpg

seq 1 40 >plain
mkdir -m 700 home
gpg --quiet --homedir home --no-autostart --batch --pinentry-mode loopback --passphrase secret \
    --rfc4880 --cipher-algo TWOFISH --s2k-mode 0 --s2k-digest-algo SHA256 --compress-algo none \
    --set-filename '' --output message --symmetric plain

# Six bytes name the cipher (10), the plain hash of the passphrase (0) and SHA-256 (8). Three more
# open the encrypted packet, which is CFB from a zero IV.
expect_equal "$(head -c 7 message | to_hex)" 8c04040a0008d2 "the packet headers"
key=$(printf secret | openssl dgst -sha256 -binary | to_hex)
tail -c +10 message | openssl enc -d -twofish-256-cfb -K "$key" -iv 00000000000000000000000000000000 -out packet

# Inside: 18 random bytes, 8 of header, the text, 2 of header, and the SHA-1 of all that.
tail -c +27 packet | head -c -22 | cmp - plain
expect_equal "$(tail -c 20 packet | to_hex)" "$(head -c -20 packet | openssl dgst -sha1 -binary | to_hex)" "the integrity check"
