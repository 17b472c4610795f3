#!/bin/bash
# Every configuration module that ran before enable still runs.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

has_legacy_names || skip "this build has no legacy names"

round_trip() {
    last_step_runs || fail "the sample is broken"
    setup enable --legacy-names
    last_step_runs || fail "a step is skipped after enable"
    expect_skein
    setup status
    setup enable
    expect_output "already on"
    setup disable
    expect_original
}

echo "an oid_section with one of Seine's OIDs, or names"
given_sample oids
round_trip
given_sample oids '[default]' 'config_diagnostics = 1'
round_trip
given < <(sed 's/^twofish-cbc = .*/SKEIN-512 = 1.2.3.4.6/' "$samples/oids.cnf")
round_trip
given < <(printf %s ".include $samples/oids.cnf")
round_trip

echo "and a provider ahead of default as well"
given_sample oids '[default]' "$(<"$samples/accelerator.cnf")"
round_trip
setup enable --legacy-names
expect_from_mock md5

echo "where the order of the steps leaves no place for the block, enable refuses"
given_sample accelerator "$(sed '/^openssl_conf/d' "$samples/oids.cnf")"
if setup enable --legacy-names 2>refusal.txt; then
    echo "this OpenSSL needs no objects for the names"
else
    grep -F "no place in the file suits the block" refusal.txt || fail "$(<refusal.txt)"
    expect_original
fi
last_step_runs || fail "a step is skipped"
expect_from_mock md5

echo "legacy-names added to a block that was harmless without it"
given_sample oids
setup enable
setup enable --legacy-names
last_step_runs || fail "a step is skipped"

echo "a file that already stops short, in silence, gets as far as it did"
given_sample oids '[start]' 'no_such_module = tls'
round_trip
