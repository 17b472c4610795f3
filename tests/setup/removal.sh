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
    (
        export OPENSSL_MODULES=$scratch/no-modules
        expect_equal "$(openssl list -providers 2>&1)" "$providers" "$sample: providers"
        expect_equal "$(openssl ciphers -s 2>&1)" "$ciphers" "$sample: TLS ciphers"
        openssl genpkey -algorithm ed25519 | grep -c 'BEGIN PRIVATE KEY' >/dev/null
        setup disable
    )
    expect_original
done
