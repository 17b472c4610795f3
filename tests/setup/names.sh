#!/bin/bash
# status says how many legacy names were entered, and fails if any that were asked for are missing.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# given_report TEXT ENTERED COMPLETE: the mock plays a Seine that answers so. Only numbers decide.
given_report() {
    given_sample upstream '[seine_provider]' "module = $MOCK_PROVIDER" 'name = Seine' \
        'digest1 = SKEIN-512' "report = $1" "entered = $2" "complete = $3"
}

given_report 'aucun' 0 0
expect_refusal "legacy-names would not work: aucun" enable --legacy-names
setup enable
expect_trouble "legacy names are missing: aucun"

given_report 'none but five' 5 0
setup enable --legacy-names
expect_output "Warning: legacy-names: none but five"
expect_trouble "legacy names are missing: none but five"

given_report 'none missing because all is well' 7 1
setup enable --legacy-names
! grep -q Warning setup.out || fail "a warning, though no name is missing"

given_report '' 0 0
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
