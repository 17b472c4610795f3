#!/bin/bash
# Blocks that seine-setup 1.0.0 wrote are still understood. Add to samples/1.0.0; never change it.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

export FOLDER=$scratch/etc

# Afterwards original.cnf is the file as it was before that enable.
given_released() {
    echo "$1"
    given <"$samples/1.0.0/$1.cnf"
    LC_ALL=C sed -i '1s/^\(\xef\xbb\xbf\)\?# BEGIN.*/\1/; 2,/^# END seine-setup/d' original.cnf
    LC_ALL=C sed -i '1{N;s/\n//}' original.cnf
}

expect_removable() {
    cp "$config" kept.cnf
    setup disable
    expect_original
    cp kept.cnf "$config"
}

for name in debian renamed no-sections windows; do
    given_released $name
    setup status
    setup enable
    expect_output "already on"
    expect_removable
done

given_released own-folder
expect_trouble "includes itself"
expect_refusal "includes itself" enable
expect_removable
given_released includes-itself
expect_removable

given_released accelerator
expect_trouble 'digest MD5 come from the provider "default", not "accelerator"'
expect_removable
setup enable
expect_from_mock md5
setup status
expect_removable

given_released short-module-name
expect_refusal "remove them by hand" disable
edit '/^seine = on/d'
setup disable
expect_providers default

has_legacy_names || exit 0
given_released oids
# Only some versions of OpenSSL need the objects that clash.
last_step_runs || expect_trouble "skip the rest of its configuration"
expect_removable
setup enable
last_step_runs || fail "enable did not repair the block"
setup status
expect_output "Legacy names: "
expect_removable

echo "one that hid a policy which shows in the list of ciphers"
given_released oids
append '[policy]' 'Ciphersuites = TLS_AES_256_GCM_SHA384'
setup disable
expect_equal "$(openssl ciphers -s -tls1_3)" TLS_AES_256_GCM_SHA384 policy
