#!/usr/bin/env bash
# Without legacy-names the module needs only the C library, and works. Argument: that module.
module=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

need nm
[[ $(uname) != Darwin ]] || skip "this test reads ELF"
export LC_ALL=C
nm --dynamic --undefined-only "$module" | awk '{ print $NF }' >imports
grep -q '^strcmp' imports || fail "the C library's strcmp is not among the imports"
# OpenSSL's names all begin with a capital, and the C library's never do.
expect_equal "$(sed -n '/^[A-Z]/p' imports)" '' "imports from OpenSSL"

OPENSSL_CONF=/dev/null openssl dgst -provider-path "${module%/*}" -provider seine -skein-256-256 -r \
    </dev/null >digest
expect_equal "$(cut -c 1-64 digest)" c8877087da56e072870daa843f176e9453115929094c3a40c463a196c29bf7ba
