#!/usr/bin/env bash
# A command's output becomes a whole file only if the command succeeds.
# shellcheck disable=SC2016 # scripts for inner shells
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample $((9 * TEXT)) >plain
encrypt=(seine encrypt --key-file key --from-command)

output_of() {
    "${encrypt[@]}" -- "$@" | seine decrypt --key-file key
}

output_of cat plain | cmp - plain
expect_equal "$(output_of cat <pw)" example
expect_equal "$(output_of printf '%s|' '$HOME *' -o --force --)" '$HOME *|-o|--force|--|'
expect_exit 2 'after --' "${encrypt[@]}"
expect_exit 2 'after --' "${encrypt[@]}" plain -- cat
expect_exit 2 'after --' "${encrypt[@]}" tar c -h

echo precious >existing
fails() {
    expect_exit 1 "$1" "${encrypt[@]}" -o existing --force -- "${@:2}"
    expect_equal "$(cat existing)" precious
    expect_no_leftovers
    expect_exit 1 "$1" "${encrypt[@]}" -- "${@:2}"
    mv out partial
    expect_exit 1 partial: seine decrypt --key-file key partial
}
for size in 0 5 $TEXT $((4 * TEXT)) $((9 * TEXT)); do
    fails 'sh: the command exited with status 3' sh -c "head -c $size plain; exit 3"
done
fails 'ended by signal 9' sh -c 'cat plain; kill -9 $$'
fails 'status 4' sh -c 'cat plain; exec >&-; sleep 0.2; exit 4'
fails 'missing: cannot run the command: No such file' missing
fails 'Permission denied' ./plain
expect_exit 1 'status 1' env --ignore-signal=CHLD "${encrypt[@]}" -- false
expect_exit 2 'the file exists' "${encrypt[@]}" -o existing -- touch started
[[ ! -e started ]] || fail "the command ran although the call was refused"

# The command starts as it would without seine.
state='grep -E "^Sig(Blk|Ign)" /proc/self/status; ls /proc/self/fd; echo "$POSIXLY_CORRECT"'
for start in --default-signal '--ignore-signal=PIPE,HUP,XFSZ --block-signal=USR1'; do
    read -ra start <<<"env $start POSIXLY_CORRECT=1"
    "${start[@]}" "${encrypt[@]}" -o state --force -- bash -c "$state" 7<plain
    "${start[@]}" bash -c "$state" 7<plain >usual
    seine decrypt --key-file key state | diff - usual
done

# But it gets no secret.
for source in '--password-file /dev/fd/7' '--password-file -' '--password-env SECRET'; do
    # shellcheck disable=SC2086 # a list of words
    cat pw pw | SECRET=example seine encrypt --cost 10 $source --from-command -- \
        sh -c '{ cat; cat <&7; } 2>/dev/null; env; tr "\0" "\n" </proc/$PPID/environ' 7< <(cat pw pw) |
        seine decrypt --password-file pw >"seen ${source//\//}"
done
expect_equal "$(grep -cx example seen*devfd7) $(grep -cx example seen*-file\ -)" '2 2' "lines from other sources"
expect_equal "$(grep -c =example seen*SECRET) $(grep -c =example seen*devfd7)" '0 2' "variables"

is_gone() {
    ! grep -qs '^State:.[^Z]' "/proc/$(<pid)/status"
}

# The first command reports success when it is told to end, and the second does not listen.
for reaction in 'exit 0' ''; do
    rm -f pid
    env --default-signal "${encrypt[@]}" -- \
        sh -c "trap '$reaction' TERM; cat plain; echo \$\$ >pid; while :; do sleep 0.05; done" >partial &
    wait_for test -s pid
    kill -HUP $!
    wait $! 2>/dev/null && status=0 || status=$?
    expect_equal "$status" 129 "the status after a signal"
    wait_for is_gone
    expect_exit 1 partial: seine decrypt --key-file key partial
done
expect_exit 1 'No space' "${encrypt[@]}" -o /dev/full -- sleep 1000
FAULT=full-disk expect_exit 1 'No space' timeout 100 faulty-seine "${encrypt[@]:1}" -o result -- sleep 1000
expect_no_leftovers
