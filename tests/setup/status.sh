#!/bin/bash
# status says what OpenSSL keeps to itself.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

given_enabled() {
    given_sample upstream
    setup enable
    append "$@"
}

given_sample upstream
expect_trouble "does not load: the configuration does not name it"

given_enabled
before=$(snapshot)
setup status
expect_output "Seine loads: $(openssl list -providers -verbose | grep -o '[0-9.]*, kernels: .*')"
expect_output "kernels: Twofish"
expect_equal "$(snapshot)" "$before" "files after status"

OPENSSL_MODULES=$scratch/no-modules expect_trouble "no-modules/seine.so: No such file"
echo text >no-modules/seine.so
OPENSSL_MODULES=$scratch/no-modules expect_trouble "the module does not load"
SEINE_CPU=z80 expect_trouble 'Problem: bad setting: SEINE_CPU is "z80"'

given_enabled '[seine_provider]' 'module = /absent/seine.so'
expect_trouble "cannot read /absent/seine.so"
given_enabled '[seine_provider]' 'constant-time = maybe'
expect_trouble 'Problem: bad setting: constant-time is "maybe"'
given_enabled '[seine_provider]' 'constant_time = yes' 'CPU = avx2'
expect_trouble '"constant_time" in [seine_provider] is ignored'
expect_output '"CPU" in [seine_provider] is ignored'
given_enabled 'legacy-names = yes'
expect_trouble "move it to [seine_provider]"
given_enabled '[openssl_init]' 'no_such_module = req'
expect_trouble "OpenSSL does not start"
given_enabled '[default]' 'openssl_conf = other' '[other]'
expect_trouble "bypasses seine-setup's block"
given_enabled '[openssl_init]' 'alg_section = evp' '[evp]' 'default_properties = fips=yes'
expect_trouble "FIPS is demanded"

given_enabled '[openssl_init]' 'random = random' '[random]' 'random = SKEIN-512-PRNG'
setup status
expect_output "random numbers depend on Seine"

given_enabled '[default]' 'config_diagnostics = 0' '[openssl_init]' 'no_such_module = req'
setup status
expect_output "silently skips the rest of its configuration after this: "
expect_output no_such_module

given </dev/null
setup enable
edit '1i openssl_conf = mine'
append '[mine]'
expect_trouble 'overrides "openssl_conf = mine"'

echo "files written by hand"
given <"$SEINE_SOURCE/conf/seine.cnf"
edit '/^nodejs_conf/d'
setup status
expect_output "Node will not load it"
edit '/^default =/d'
expect_trouble "the default provider is off"
edit '/^activate/d'
expect_trouble '[seine_provider] lacks "activate = 1"'
edit '/^\[seine_provider\]/d'
expect_trouble "[seine_provider], is missing"
