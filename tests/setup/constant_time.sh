#!/bin/bash
# Constant time is on unless the file or the environment asks for tables, and status says which.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

note="asks for Twofish's tables"

echo "a new block leaves the choice to the module"
given_sample upstream
setup enable
! grep -F constant-time "$config" setup.out || fail "enable speaks of the setting"
expect_timing constant-time
! grep -F Note: setup.out || fail "status has a note on the default"

echo "the variable asks for tables, and is never written down"
SEINE_CONSTANT_TIME=no expect_timing tables
expect_output "Note: SEINE_CONSTANT_TIME is set here"
SEINE_CONSTANT_TIME=perhaps expect_trouble 'SEINE_CONSTANT_TIME is "perhaps"'
given_sample upstream
SEINE_CONSTANT_TIME=no setup enable
expect_timing constant-time

echo "the setting asks for tables, and enable keeps it"
edit '/^\[seine_provider\]/{n;s/$/\nconstant-time = Off/}'
setup enable
expect_output "already on"
expect_output "$note"
expect_timing tables
expect_output "$note"

echo "a yes in either place wins"
SEINE_CONSTANT_TIME=yes expect_timing constant-time
edit 's/= Off/= yes/'
SEINE_CONSTANT_TIME=no expect_timing constant-time
! grep -F "$note" setup.out || fail "status takes yes for no"

echo "legacy-names changes neither choice"
if has_legacy_names; then
    given_sample upstream
    setup enable --legacy-names
    expect_timing constant-time
    append '[seine_provider]' 'constant-time = no'
    expect_timing tables
    expect_output "Legacy names: "
fi

echo "tables for Node alone are noted too"
given <"$SEINE_SOURCE/conf/seine.cnf"
append '[default]' 'nodejs_conf = node' '[node]' 'providers = node_list' '[node_list]' \
    'seine = fast' '[fast]' 'activate = 1' 'constant-time = no'
expect_timing constant-time
expect_output "in [fast] $note"
