# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

# Nothing may come from the checkout, or from this system's configuration.
export OPENSSL_CONF=/dev/null
unset OPENSSL_MODULES DESTDIR
system_modules=$(openssl info -modulesdir)

quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "$*"$'\n'"$(tail -n 40 "$scratch/log")"
}

clone_into() {
    quietly git clone "file://$SEINE_SOURCE" "$1"
}

# Debug information only slows these builds down.
configure() {
    quietly meson setup "$@" -Dtests=disabled -Ddebug=false
}

# expect_installed ROOT PREFIX: exactly these files, and so no system configuration.
expect_installed() {
    local root=$1 prefix=$2 page expected
    expected=$(
        echo "$system_modules/seine.so"
        printf '%s\n' "$prefix"/{bin/seine-setup,share/seine/seine{,-legacy}.cnf}
        git -C "$SEINE_SOURCE" ls-tree --name-only HEAD:man | grep '\.[1-8]$' |
            while read -r page; do echo "$prefix/share/man/man${page##*.}/$page"; done
    )
    expect_equal "$(find "$root" ! -type d ! -path '*/share/doc/seine/*' -printf '/%P\n' |
        sed 's/\.gz$//' | sort)" "$(sort <<<"$expected")" "installed files"
}

# The answers are from the Twofish paper's 256-bit test, and the Skein paper's one-byte message.
expect_headline_commands() {
    local key=0123456789abcdeffedcba987654321000112233445566778899aabbccddeeff
    local zeros=00000000000000000000000000000000
    local digest=71b7bce6fe6452227b9ced6014249e5bf9a9754c3ad618ccc4e0aae16b316cc8
    digest+=ca698d864307ed3e80b6ef1570812ac5272dc409b5a012df2a579102f340617a

    expect_equal "$(from_hex $zeros | openssl enc -twofish-256-cbc -K $key -iv $zeros -nopad |
        to_hex)" 37527be0052334b89f0cfccae87cfa20 Twofish
    expect_equal "$(echo hello | openssl enc -twofish-256-cbc -pbkdf2 -k secret |
        openssl enc -d -twofish-256-cbc -pbkdf2 -k secret)" hello "Twofish with a password"
    expect_equal "$(from_hex ff | openssl dgst -skein512 -binary | to_hex)" $digest Skein
}

expect_openssl_without_seine() {
    expect_failure skein512 openssl dgst -skein512 /dev/null
    quietly openssl req -x509 -newkey ed25519 -noenc -subj /CN=test -keyout key.pem -out cert.pem
    quietly openssl verify -CAfile cert.pem cert.pem
}

# With config_diagnostics, so that OpenSSL would stop at any error.
write_system_config() {
    mkdir -p "$(dirname "$1")"
    cp "$SEINE_SOURCE/tests/setup/samples/upstream.cnf" "$1"
}
