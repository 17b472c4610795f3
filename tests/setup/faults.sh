#!/bin/bash
# The change reaches the disk in a safe order, and the status says whether it was made.
# shellcheck disable=SC2016 # scripts for inner shells
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# tests/command/faults.c says how the system fails in this copy of the program.
SEINE_SETUP=$FAULTY_SETUP

given_sample upstream
CALL_LOG=$scratch/calls setup enable
[[ $(xargs <calls) == "lock sync sync name "*"sync-folder unlock" ]] || fail "calls: $(xargs <calls)"

FAULT=sync expect_refusal "$(io_error_of "$SEINE_SETUP")" disable
FAULT=rename expect_refusal "No space left on device" disable

FAULT=folder-sync setup disable 2>warning
expect_original
grep -qF "a crash may undo the change" warning || fail "no word of the failed sync"

# second COMMAND: runs it when `enable` holds the folder's lock and is about to place its drafts.
second() {
    given_sample upstream
    rm -f calls status
    CONFIG=$config SECOND=$1 BEFORE_RENAME='BEFORE_RENAME=: sh -c "$SECOND"' setup enable
}

second 'FAULT=fast-clock "$FAULTY_SETUP" enable --config "$CONFIG" 2>said; echo $? >status'
[[ $(<status) == 1 && $(<said) == *'held it for a minute'* ]] || fail "$(<status): $(<said)"

# A change that was made during the wait for the lock is kept.
second '{ CALL_LOG=calls "$FAULTY_SETUP" enable --config "$CONFIG" 2>said; echo $? >status; } >/dev/null &
    until [ -s status ] || grep -qs no-lock calls; do sleep 0.01; done'
until [[ -s status ]]; do sleep 0.01; done
[[ $(<status) == 1 && $(<said) == *'changed while it was being checked'* ]] || fail "$(<status): $(<said)"
[[ $(<calls) != *name* ]] || fail "the change was overwritten: $(xargs <calls)"
expect_skein
