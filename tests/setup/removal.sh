#!/bin/bash
# OpenSSL goes on working if the module is removed after enable.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

for sample in debian upstream redhat; do
    given_sample $sample
    grep -qx 'config_diagnostics = 1' "$config" || fail "$sample would hide errors"
    providers=$(openssl list -providers)
    ciphers=$(openssl ciphers -s)
    if has_legacy_names; then setup enable --legacy-names; else setup enable; fi
    setup can-remove
    (
        export OPENSSL_MODULES=$scratch/no-modules
        expect_equal "$(openssl list -providers 2>&1)" "$providers" "$sample: providers"
        expect_equal "$(openssl ciphers -s 2>&1)" "$ciphers" "$sample: TLS ciphers"
        openssl genpkey -algorithm ed25519 | grep -c 'BEGIN PRIVATE KEY' >/dev/null
        setup disable
    )
    expect_original
done

echo "the package stays only while random numbers need it"
mkdir -p root/usr/bin root/usr/lib
ln -s "$SEINE_SETUP" root/usr/bin/seine-setup
ln -s "$scratch/etc" root/usr/lib/ssl
prerm() {
    DPKG_ROOT=$scratch/root sh "$SEINE_SOURCE/debian/seine.prerm" "$@"
}
given_sample debian
setup enable
prerm remove
append '[openssl_init]' 'random = dice' '[dice]' 'random = SKEIN-512-PRNG'
status=0
setup can-remove || status=$?
expect_equal $status 3 "exit status of can-remove"
expect_failure '"random = SKEIN-512-PRNG" in [dice]' prerm remove
prerm upgrade 2.0.1
given <<<'[broken'
prerm remove
rm "$config"
prerm remove
