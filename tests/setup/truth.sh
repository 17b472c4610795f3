#!/bin/bash
# The commands go by what OpenSSL does with a file, however it is spelt.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# given_by_hand STEP ENTRY [LINE...]: the lines go in the section of that entry.
given_by_hand() {
    given < <(printf '%s\n' 'openssl_conf = start' '[start]' "$1 = list" '[on]' 'activate = 1' \
        '[list]' 'default = on' "$2 = mine" '[mine]' "${@:3}")
}

expect_on_by_hand() {
    expect_skein
    setup status
    expect_output "Seine loads"
    setup enable
    expect_output "already on"
    expect_refusal "remove them by hand" disable
    expect_original
}

echo "OpenSSL takes the start of a module's name for the module"
for step in provider p prov.1; do
    given_by_hand $step seine 'activate = 1'
    expect_on_by_hand
done
append 'constant_time = yes'
expect_trouble '"constant_time" in [mine] is ignored'
given_sample debian '[openssl_init]' 'alg = evp' '[evp]' 'default_properties = fips=yes'
expect_refusal "demands FIPS" enable
given_sample debian
setup enable
append '[openssl_init]' 'rand = dice' '[dice]' 'random = SKEIN-512-PRNG'
expect_refusal "random numbers depend on Seine" disable
setup status
expect_output "random numbers depend on Seine"

echo "a [random] section that names Seine, and does without it"
given_sample debian '[openssl_init]' 'random = dice' '[dice]' 'properties = ?provider=seine'
setup enable
setup status
! grep -F "depend on Seine" setup.out || fail "status sees a dependence"
setup can-remove
setup disable
expect_original
append 'random = SKEIN-512-PRNG'
setup enable
expect_output "To disable it, remove that line first"

echo "the module under another name"
ln -s "$OPENSSL_MODULES/seine.so" other.so
given_by_hand providers other 'activate = 1' "module = $scratch/other.so"
expect_on_by_hand
edit 's/^openssl_conf/nodejs_conf/'
expect_refusal "remove them by hand" disable
expect_trouble "Node does load it"

echo "named, but not activated"
given_by_hand providers seine 'cpu = portable'
setup disable
expect_output "already off"

echo "activate = 0 is off for some versions of OpenSSL, and on for others"
given_by_hand providers seine 'activate = 0'
if openssl list -providers | grep -x '  seine' >/dev/null; then
    expect_on_by_hand
    given_by_hand providers fips 'activate = 0'
    expect_refusal 'takes any value of "activate" for on' enable
else
    expect_trouble '[mine] lacks "activate = 1"'
    setup disable
    expect_output "already off"
    given_by_hand providers fips 'activate = 0'
    setup enable
    expect_providers default seine
    setup status
    setup disable
    expect_original
fi
