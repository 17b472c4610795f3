#!/usr/bin/env bash
# Skein through `openssl dgst`, `mac`, `kdf` and `rand`, and the provider's own listing.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

# computed ALGORITHM FIELD
computed() {
    awk -v name="$1" -v field="$2" '$1 == "Algorithm" { here = $3 == name } here && $1 == field { print $3 }' \
        "$SEINE_SOURCE/tests/data/computed.txt"
}

from_hex ff >message
paper=71b7bce6fe6452227b9ced6014249e5bf9a9754c3ad618ccc4e0aae16b316cc8
paper+=ca698d864307ed3e80b6ef1570812ac5272dc409b5a012df2a579102f340617a
expect_equal "$(openssl dgst -skein512 -binary message | to_hex)" $paper "dgst"
expect_equal "$(openssl mac -macopt key: -binary -in message SKEIN-512-MAC | to_hex)" $paper "an empty key"

wide=$(openssl dgst -skein1024 -xoflen 128 -binary message | to_hex)
expect_equal "${wide:0:16} ${#wide}" "e62c05802ea01524 256" "Skein-1024"
expect_failure "-xoflen 128" openssl dgst -skein1024 -xoflen 64 message

name=SKEIN-512-MAC
options=(-macopt "size:$(computed $name size)")
for field in key custom public-key key-id nonce; do
    options+=(-macopt "hex$field:$(computed $name $field)")
done
from_hex "$(computed $name Input)" >message
expect_equal "$(openssl mac "${options[@]}" -binary -in message $name | to_hex)" "$(computed $name Output)" mac
expect_failure "set all of" openssl mac -macopt key: -macopt tree-leaf:1 -in message $name

name=SKEIN-256-KDF
expected=$(computed $name Output)
expect_equal "$(openssl kdf -binary -keylen $((${#expected} / 2)) -kdfopt "hexkey:$(computed $name key)" \
    -kdfopt "hexinfo:$(computed $name info)" $name | to_hex)" "$expected" kdf
name=SKEIN-1024-PBKDF
expect_equal "$(openssl kdf -binary -keylen 32 -kdfopt pass:password -kdfopt iter:1000 \
    -kdfopt "hexsalt:$(computed $name salt)" $name | to_hex)" "$(computed $name Output)" pbkdf

openssl list -providers -verbose >providers
grep -q 'build info: .*kernels: Twofish .*Skein ' providers || fail "the kernels are not listed"

# A bad setting stops `rand` only if the numbers do come from Seine.
printf '%s\n' '[openssl_init]' 'random = random' '[random]' 'random = SKEIN-512-PRNG' |
    cat "$OPENSSL_CONF" - >random.cnf
export OPENSSL_CONF=$PWD/random.cnf
expect_equal "$(openssl rand 200000 | wc -c)" 200000 rand
[[ $(openssl rand -hex 16) != "$(openssl rand -hex 16)" ]] || fail "two runs gave the same numbers"
SEINE_CPU=pentium expect_failure "bad setting" openssl rand 1
