#!/usr/bin/env bash
# Runs the commands of docs/recipes.md, as printed there, on what other programs wrote.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"
PATH=$(dirname "$OPENSSL"):$PATH

# follow HEADING: runs the `bash` block under it.
follow() {
    recipe recipes "$1" bash >commands
    bash -eu -o pipefail commands || fail "$1"
}

# texts COUNT: what the samples hold.
texts() {
    local i
    for ((i = 0; i < $1; i++)); do
        echo 'Written by another program, and read by Seine.'
    done
}

while read -r name hex; do
    from_hex "$hex" >"$name"
done <"$data/other-programs.txt"

IV=$(counting_hex 128 12) AAD=$(counting_hex 192 5) follow 'Authenticated modes' | cmp - <(texts 4)
IV=$(counting_hex 128 16) follow 'Ciphertext stealing' | cmp - <(texts 1)
SALT=$(counting_hex 32 8) follow PBEWithSHAAndTwofish-CBC | cmp - <(texts 1)
follow "Perl's Crypt::CBC" | cmp - <(texts 2)
IV=$(counting_hex 128 16) follow mcrypt | cmp - <(texts 1)
from_hex "$(counting_hex 0 128)" >key
IV=$(counting_hex 128 128) TWEAK=$(counting_hex 64 16) follow 'Padded Threefish' | cmp - <(texts 1)

texts 1 >file
line='4e1b3bfbc0b5f4d9dc7500a838992a682254172e30466d0cacd81f2fef1c6c71  file'
echo "$line" >PYSKEIN.SUMS
expect_equal "$(follow "PySkein's manifests")" "file: OK"$'\n'"$line"

# The Skein paper's message of one byte, in FreeBSD's two formats.
from_hex ff >file
hex=0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2
echo "Skein256 (file) = $hex" >CHECKSUM
echo "$hex file" >CHECKSUM.reversed
expect_equal "$(follow "FreeBSD's manifests")" $'file: OK\nfile: OK'
