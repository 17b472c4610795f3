#!/bin/bash
# Each algorithm comes from the same provider after enable as before.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# round_trip DIGEST: the mock serves it throughout.
round_trip() {
    expect_from_mock "$1"
    setup enable
    expect_from_mock "$1"
    openssl list -providers | grep -x '  seine' >/dev/null || fail "Seine is not on"
    setup status
    setup enable
    expect_output "already on"
    setup disable
    expect_original
}

echo "a provider ahead of default"
given_sample accelerator
round_trip md5
given < <(printf %s "$(<"$samples/accelerator.cnf")")
round_trip md5
given < <(printf %s "$(sed 's/$/\r/' "$samples/accelerator.cnf")" | head -c -1)
round_trip md5
given <<<".include $samples/accelerator.cnf"
round_trip md5

echo "default stays on if that list goes, and lines added at the end keep their section"
given_sample accelerator
setup enable
append 'digest2 = SHA1'
expect_from_mock sha1
edit '/^providers = list/d'
expect_providers default seine

echo "a provider that has one of Seine's algorithms keeps it"
given < <(sed -e '/^accelerator =/d' -e '/^default =/a vendor = accelerator' \
    -e 's/MD5/SKEIN-512/' "$samples/accelerator.cnf")
round_trip SKEIN-512
setup enable --dry-run
expect_output "The block follows line 5."

echo "if no place keeps both of its digests, enable refuses"
given < <(sed 's/^accelerator =/vendor =/' "$samples/accelerator.cnf" && echo 'digest2 = SKEIN-512')
expect_from_mock md5
expect_refusal 'digest SKEIN-512 come from the provider "seine", not "vendor"' enable

echo "Node's own list keeps its order too"
given < <(sed 's/^openssl_conf/nodejs_conf/' "$samples/accelerator.cnf")
setup enable
append '[default]' 'openssl_conf = start'
expect_from_mock md5

echo "a provider that is put ahead of default later"
given < <(sed '/^accelerator =/d' "$samples/accelerator.cnf")
setup enable
edit '/^\[list\]/a accelerator = accelerator'
expect_trouble 'digest MD5 come from the provider "default", not "accelerator"'
setup enable
expect_from_mock md5
edit '/^accelerator =/d'
setup enable
expect_equal "$(grep -c '^# BEGIN' "$config")" 1 "parts, once one is enough"
