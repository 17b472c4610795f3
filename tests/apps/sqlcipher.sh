#!/bin/bash
# A SQLCipher database under Twofish.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need sqlcipher
need_legacy_names
need_same_libcrypto SQLCipher "$(command -v sqlcipher)"
[[ $(sqlcipher :memory: 'pragma cipher_version') == 3.* ]] || skip "only SQLCipher 3 takes a cipher's name"
recipe applications SQLCipher sql >notes.sql

for rows in 1 2; do
    expect_equal "$(follow applications SQLCipher console | tail -n 1)" $rows "the rows after opening it"
done

# The first page has 16 bytes of salt, 960 of ciphertext, and then its IV.
bytes_at() {
    dd if=notes.db bs=16 skip=$(($1 / 16)) count=$(($2 / 16)) status=none
}
key=$(openssl kdf -keylen 32 -kdfopt digest:SHA1 -kdfopt iter:64000 -kdfopt 'pass:a long passphrase' \
    -kdfopt "hexsalt:$(bytes_at 0 16 | to_hex)" -binary PBKDF2 | to_hex)
bytes_at 16 960 | openssl enc -d -twofish-256-cbc -nopad -K "$key" -iv "$(bytes_at 976 16 | to_hex)" >page
expect_text page 'CREATE TABLE notes'

# Without the names, SQLCipher neither opens the database nor makes a new one under AES.
for OPENSSL_CONF in /dev/null "$conf/seine.cnf"; do
    for database in notes.db new.db; do
        expect_documented_failure "SQL logic error" sqlcipher $database <notes.sql
    done
    [[ ! -s new.db ]] || fail "SQLCipher wrote a database without Twofish"
done
