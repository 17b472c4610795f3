#!/usr/bin/env bash
# seine.cnf and seine-legacy.cnf turn Seine on, and keep whatever the system's file sets.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

samples=$SEINE_SOURCE/tests/setup/samples
export SEINE_SYSTEM_ROOT="$PWD/the root" OPENSSL_CONF_INCLUDE=$samples
OPENSSL_CONF=/dev/null openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out key.pem

# Prints what a configuration decides: the TLS policy, the other providers, and a certificate's extensions.
settings_under() {
    local -x OPENSSL_CONF=$1
    openssl ciphers -s
    openssl list -providers | sed -n '/^  seine$/d; s/^  \([^ ]\)/\1/p' | sort
    openssl req -x509 -key key.pem -subj /CN=example | openssl x509 -noout -ext basicConstraints 2>&1
}

# expect_kept FOLDER FILE: both configurations in FOLDER have FILE's settings, and Seine as well.
expect_kept() {
    local -x OPENSSL_CONF
    local expected
    expected=$(settings_under "$2")
    for OPENSSL_CONF in "$1/seine.cnf" "$1/seine-legacy.cnf"; do
        expect_equal "$(settings_under "$OPENSSL_CONF")" "$expected" "the settings under $OPENSSL_CONF"
        expect_equal "$(from_hex ff | openssl dgst -skein512 -r 2>&1 | cut -c -16)" 71b7bce6fe645222 Skein
    done
    openssl list -providers -verbose | grep legacy-names: >/dev/null || fail "legacy-names is not set"
}

# given_system PATH <FILE: makes it the system's only configuration, and sets $system to its place.
given_system() {
    system=$SEINE_SYSTEM_ROOT$1
    rm -rf "$SEINE_SYSTEM_ROOT"
    mkdir -p "${system%/*}"
    cat >"$system"
}

# strict_file START_UP_SECTION [LINE...]: the lines come first in that section.
strict_file() {
    printf '%s\n' "openssl_conf = $1" 'config_diagnostics = 1' "[$1]" "${@:2}" 'ssl_conf = tls' \
        '[tls]' 'system_default = policy' '[policy]' 'CipherString = ECDHE-RSA-AES256-GCM-SHA384' \
        '[req]' 'distinguished_name = req' 'x509_extensions = ca' '[ca]' 'basicConstraints = CA:TRUE,pathlen:7'
}

echo "the two files differ by one setting"
expect_equal "$(grep -v '^#' "$SEINE_SOURCE/conf/seine-legacy.cnf")" \
    "$(grep -v '^#' "$SEINE_SOURCE/conf/seine.cnf" && echo 'legacy-names = yes')"

echo "a system with no file"
expect_kept "$SEINE_SOURCE/conf" /dev/null

echo "each usual place, and each usual start-up section"
for layout in /etc/ssl:default_conf /etc/pki/tls:default_modules /usr/lib/ssl:openssl_init; do
    given_system "${layout%:*}/openssl.cnf" < <(strict_file "${layout#*:}")
    [[ $(settings_under "$system") != "$(settings_under /dev/null)" ]] || fail "the policy has no effect"
    expect_kept "$SEINE_SOURCE/conf" "$system"
done

echo "one file in two places, with includes and a provider of its own"
given_system /etc/pki/tls/openssl.cnf <"$samples/redhat.cnf"
ln -s pki/tls "$SEINE_SYSTEM_ROOT/etc/ssl"
expect_kept "$SEINE_SOURCE/conf" "$system"

echo "a file that lists the default provider, and does not activate it"
given_system /etc/ssl/openssl.cnf <"$samples/upstream.cnf"
expect_kept "$SEINE_SOURCE/conf" "$system"

echo "a file with Windows' line ends, none at its end, and another meaning for \$"
given_system /etc/ssl/openssl.cnf < <({ echo .pragma dollarid:on && strict_file openssl_init; } | sed 's/$/\r/' | head -c -2)
expect_kept "$SEINE_SOURCE/conf" "$system"

echo "an OID that legacy-names also creates"
given_system /etc/ssl/openssl.cnf < <(strict_file openssl_init 'oid_section = oids' 'oids::mine = 1.3.6.1.4.1.25258.3.3')
expect_kept "$SEINE_SOURCE/conf" "$system"

echo "a file that seine-setup has turned Seine on in"
given_system /etc/ssl/openssl.cnf <"$samples/1.0.0/debian.cnf"
expect_kept "$SEINE_SOURCE/conf" "$system"

echo "a file that includes Seine's"
given_system /usr/lib/ssl/openssl.cnf < <(strict_file openssl_init && echo ".include \"$OPENSSL_CONF\"")
expect_kept "$SEINE_SOURCE/conf" "$system"
expect_equal "$(OPENSSL_CONF=$system openssl ciphers -s -tls1_2)" ECDHE-RSA-AES256-GCM-SHA384 "the policy"

echo "with an unusual start-up section, it is Seine that is left out, and not the policy"
given_system /etc/ssl/openssl.cnf < <(strict_file unusual)
expect_equal "$(settings_under "$OPENSSL_CONF")" "$(settings_under "$system")"
expect_failure skein512 openssl dgst -skein512 /dev/null

echo "on Windows, the search stays in the system's folder"
given_system /etc/ssl/openssl.cnf < <(strict_file openssl_init)
(
    export SystemRoot=$SEINE_SYSTEM_ROOT
    unset SEINE_SYSTEM_ROOT
    expect_kept "$SEINE_SOURCE/conf" "$system"
)

# A cross build installs the files as they are.
if [[ -f $SEINE_INSTALLED_CONF/seine.cnf ]]; then
    echo "an installed file reads its own OpenSSL's configuration, and no other"
    given_system /etc/pki/tls/openssl.cnf <"$samples/redhat.cnf"
    # The packaging tests check that this is the right folder. Here OpenSSL may have been exchanged.
    system=$SEINE_SYSTEM_ROOT$(sed -n 's/^\.include .*"\(.*\)".*/\1/p' "$SEINE_INSTALLED_CONF/seine.cnf")/openssl.cnf
    mkdir -p "${system%/*}"
    strict_file openssl_init >"$system"
    expect_kept "$SEINE_INSTALLED_CONF" "$system"
fi
