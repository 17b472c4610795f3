#!/usr/bin/env bash
# scripts/try keeps the caller's directory, stdin and exit status, and stdout is the command's.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"
unset OPENSSL_CONF OPENSSL_MODULES

# A copy that has never been built, in a path with a space.
mkdir "fresh copy"
tar -C "$SEINE_SOURCE" --exclude='./build*' --exclude=./.git -cf - . | tar -C "fresh copy" -xf -
try="$PWD/fresh copy/scripts/try"

seq 1 1000 >plain
seq 1 1000 | "$try" openssl enc -twofish-256-cbc -pbkdf2 -k secret |
    "$try" openssl enc -d -twofish-256-cbc -pbkdf2 -k secret | cmp - plain

echo secret >pw
"$try" seine encrypt --password-file pw --cost 10 plain |
    "$try" seine decrypt --password-file pw | cmp - plain
"$try" skeinsum plain | "$try" skeinsum -c --quiet
library_example >app.c
# shellcheck disable=SC2016 # for the inner shell, whose eval undoes pkg-config's escaped spaces
"$try" sh -c 'eval "cc app.c $(pkg-config --cflags --libs seine)"'
expect_library_example ./a.out

digest=$(from_hex ff | "$try" openssl dgst -skein512 -r 2>messages)
expect_equal "${digest:0:16}" 71b7bce6fe645222 "the digest"
expect_equal "$(cat messages)" "" "stderr, once built"
expect_equal "$("$try" pwd)" "$PWD" "the directory"
status=0
"$try" sh -c 'exit 42' || status=$?
expect_equal $status 42 "the exit status"
expect_failure Usage "$try"

# The command keeps the configuration that it would have had, also under two of this script.
expect_equal "$("$try" openssl ciphers -s)" "$(openssl ciphers -s)" "the system's TLS policy"
printf '%s\n' 'openssl_conf = mine' 'mine::ssl_conf = tls' 'tls::system_default = policy' \
    'policy::CipherString = AES256-SHA' 'policy::Ciphersuites = TLS_AES_128_CCM_SHA256' \
    'seine_provider::module = /an/installed/seine.so' >'my "own" #1.cnf'
for file in 'my "own" #1.cnf' missing.cnf '' "$conf/seine.cnf"; do
    expect_equal "$(OPENSSL_CONF=$file "$try" "$try" --legacy-names sh -c \
        'cd / && openssl ciphers -s && openssl list -providers -verbose | grep -c legacy-names:')" \
        "$(OPENSSL_CONF=$file openssl ciphers -s && echo 1)" "the TLS policy of '$file', and legacy-names"
done

# A file in the way of build-try stands for a read-only checkout, since root can write to any.
rm -r "fresh copy/build-try"
: >"fresh copy/build-try"
XDG_CACHE_HOME=$PWD/plain expect_failure "Set XDG_CACHE_HOME" "$try" true

# It goes on in the cache, here on a system with neither apt nor a compiler.
mkdir tools
for tool in awk cksum dirname grep id mkdir readlink tr uname; do
    ln -s "$(type -P $tool)" tools
done
for advice in "dnf install gcc glibc-devel meson" "apk add gcc musl-dev meson" "brew install gcc meson" \
    "pacman -S mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-meson"; do
    expect_failure "$advice" env -u CC PATH="$PWD/tools" XDG_CACHE_HOME="$PWD/cache" "$try" true
done
[[ -d $(echo cache/seine/try-*) ]] || fail "no build folder in the cache"
