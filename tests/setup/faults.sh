#!/bin/bash
# The change reaches the disk in a safe order, and the status says whether it was made.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# tests/command/faults.c says how the system fails in this copy of the program.
SEINE_SETUP=$FAULTY_SETUP

given_sample upstream
CALL_LOG=$scratch/calls setup enable
[[ $(xargs <calls) == "lock sync sync name "*"sync-folder unlock" ]] || fail "calls: $(xargs <calls)"

FAULT=sync expect_refusal "Input/output error" disable
FAULT=rename expect_refusal "No space left on device" disable

FAULT=folder-sync setup disable 2>warning
expect_original
grep -qF "a crash may undo the change" warning || fail "no word of the failed sync"
