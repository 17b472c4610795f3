#!/bin/bash
# No signal, in the middle of a trial, leaves a copy of the file behind, or the trial running.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

[[ -d /proc/self/fd ]] || skip "there is no /proc"

# Loading this provider waits until the FIFO has a writer.
mkfifo slow.so
given_sample accelerator "module = $scratch/slow.so"
before=$(snapshot)

trial_has_ended() {
    ! (trap '' PIPE && printf x >&3) 2>/dev/null
}

for signal in TERM HUP KILL; do
    env --default-signal "$SEINE_SETUP" enable & # the tests may run under nohup
    exec 3>slow.so # returns once the trial is under way
    kill -s $signal $!
    status=0
    wait $! || status=$?
    for _ in {1..50}; do trial_has_ended || sleep 0.1; done
    trial_has_ended || fail "the trial outlived SIG$signal"
    exec 3>&-
    expect_equal $status $((128 + $(kill -l $signal))) "the status after SIG$signal"
    expect_equal "$(snapshot)" "$before" "files after SIG$signal"
    rm slow.so
    mkfifo slow.so
done
