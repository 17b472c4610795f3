#!/bin/bash
# Blocks that a release wrote are still understood. Add to samples/1.*; never change them.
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
    expect_timing constant-time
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

echo "the other files in that folder still count"
given_released own-folder
printf '%s\n' '[odd]' 'quoted = "a \" and a \\"' 'plain = \# x' '[openssl_init]' \
    'random = dice' '[dice]' 'random = HASH-DRBG' 'digest = SHA256' >etc/more.cnf
expect_removable
echo 'digest = SKEIN-512' >>etc/more.cnf
expect_refusal "random numbers depend on Seine" disable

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

for name in debian accelerator oids; do
    [[ $name != oids ]] || has_legacy_names || continue
    echo "$name, from 1.1.0"
    given_sample $name
    cp "$samples/1.1.0/$name.cnf" "$config"
    expect_timing constant-time
    setup enable
    expect_output "already on"
    expect_removable
    edit '/^\[seine_provider\]/a constant-time = no'
    expect_timing tables
    expect_removable
done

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
