#!/bin/bash
# status says how many legacy names were entered, and fails if any that were asked for are missing.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# The mock plays a Seine that reports this.
given_report() {
    given_sample upstream '[seine_provider]' "module = $MOCK_PROVIDER" 'name = Seine' \
        'digest1 = SKEIN-512' "info = \"1.0.0, kernels: none$1\""
}

given_report '; legacy-names: none entered because of this test'
expect_refusal "legacy-names would not work: none entered because of this test" enable --legacy-names
setup enable
expect_trouble "legacy names are missing: none entered because of this test"

given_report '; legacy-names: 5 entered, 2 left out because of this test'
setup enable --legacy-names
expect_output "Warning: legacy-names: 5 entered, 2 left out"
expect_trouble "legacy names are missing: 5 entered, 2 left out because of this test"

given_report ''
setup enable --legacy-names
expect_trouble "does not say that it entered any"

echo "the real module"
given_sample upstream
setup enable
setup status
! grep -qi legacy setup.out || fail "status speaks of names that were not asked for"
edit '/^\[seine_provider\]/a legacy-names = On'
if has_legacy_names; then
    setup status
    expect_output "Legacy names: $(openssl list -providers -verbose | grep -o '[1-9][0-9]* entered$')"
else
    expect_trouble "none entered because"
fi
append '[openssl_init]' 'alg_section = evp' '[evp]' 'default_properties = fips=yes'
expect_trouble "legacy names are missing: none entered because"
