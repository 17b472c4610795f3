#!/bin/bash
# The administrator goes on editing the file after enable.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

add_base=(-e 's/^# providers = .*/providers = mine/'
    -e 's/^\[ req \]/[mine]\nbase = on\n[on]\nactivate = 1\n&/')

echo "a list of providers added later takes effect, and default stays on"
given_sample debian
setup enable
edit "${add_base[@]}"
expect_providers base default seine

echo "disable refuses if only the block keeps default on"
expect_refusal "would turn off the default provider" disable

echo "disable keeps edits above and below the block"
append '[mine]' 'default = on'
edit '1i # Above'
setup disable
expect_equal "$(<"$config")" \
    "$(echo '# Above' && sed "${add_base[@]}" original.cnf && printf '[mine]\ndefault = on')"
expect_providers base default
setup disable
expect_output "already off"

echo "the block is still known after a change of line ends"
given_sample upstream
setup enable
edit 's/$/\r/'
setup disable
expect_equal "$(<"$config")" "$(sed 's/$/\r/' original.cnf)"

echo "enable keeps settings, legacy-names among them"
given_sample upstream
setup enable
edit '/^\[seine_provider\]/a cpu = portable\nlegacy-names = no'
if has_legacy_names; then
    setup enable --legacy-names
    expect_equal "$(grep legacy-names "$config")" "legacy-names = yes"
fi
setup enable
expect_output "already on"
setup status
expect_output "Skein portable"
setup disable
expect_original

echo "settings outside the block outlive it"
given_sample upstream '[seine_provider]' 'constant-time = no'
setup enable
setup status
expect_output "; tables"
setup disable
expect_original

echo "a start-up section added later wins, and enable follows it"
given </dev/null
setup enable
append 'openssl_conf = start' '[start]'
expect_providers default
setup enable
expect_providers default seine

echo "other lines in the block are not thrown away"
given_sample debian
setup enable
edit '/^seine = /a base = seine_setup_default'
expect_refusal '"base = seine_setup_default"' disable
expect_refusal '"base = seine_setup_default"' enable

echo "nor are lines that hang on its sections"
given </dev/null
setup enable
append '[seine_setup_init]' 'ssl_conf = tls' '[tls]'
expect_refusal "[seine_setup_init] belongs to seine-setup" disable

echo "disable cures a syntax error in the block"
given_sample debian
setup enable
edit '/^\[seine_provider\]/a cpu portable'
expect_refusal "missing equal sign" enable
setup disable
expect_original
