#!/usr/bin/env bash
# The password prompt.
# shellcheck disable=SC2016 # scripts for inner shells
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

echo text >plain
shows 0 '[seine encrypt -o sealed] The same password again: ' example example -- 'cat plain | seine encrypt --cost 10 -o sealed'
[[ $(<screen) != *example* ]] || fail "the password was echoed"
seine decrypt --password-file pw sealed | cmp - plain
shows 0 text example -- 'seine decrypt <sealed'
shows 1 $'[seine decrypt sealed] Password: \r\nseine: sealed: wrong password' other -- 'seine decrypt sealed'
shows 1 'not a Seine file' -- 'seine decrypt plain'
[[ $(<screen) != *Password* ]] || fail "a password was asked for in vain"

long=$(printf %01023d 0)
shows 0 again "$long" "$long" -- 'seine encrypt --cost 10 plain -o long'
seine decrypt --password-file <(echo "$long") long | cmp - plain
shows 2 'at most 1023' "${long}0" -- 'seine encrypt plain -o result'
shows 1 differ one two -- 'seine encrypt plain -o result'
shows 2 empty '' -- 'seine encrypt plain -o result'
shows 1 'no password' $'\004' -- 'exec seine encrypt plain -o result'
[[ ! -e result ]] || fail "an output was left"
expect_no_leftovers

# discreetly STATUS TEXT [ANSWER...] -- SHELL_COMMAND: shows no answer, and leaves the modes as they were.
discreetly() {
    shows "${@:1:$#-1}" "stty -g >before; ${!#}; status=\$?; stty -g >after; exit \$status"
    [[ $(<screen) != *@(example|another)* ]] || fail "a password was echoed by: ${!#}"
    cmp before after || fail "the terminal was left changed by: ${!#}"
}

opens() {
    seine decrypt --password-file <(echo "$2") "$1" | cmp - plain
}

encrypt='seine encrypt --cost 10 -o new --force'
discreetly 1 differ example another -- "$encrypt plain"
# A shell goes on with its loop unless the command dies of the signal.
discreetly 130 Password $'exam\003' -- "trap : INT; $encrypt plain"
discreetly 143 '' -- "$encrypt plain </dev/tty & until stty -a | grep -q ' -echo '; do sleep 0.05; done
    kill \$!; wait \$!"

# A stopped command gives the terminal back, lets another ask, and asks again at `fg`.
discreetly 0 text example $'exam\032' example example -- \
    "set -m; $encrypt plain; stty -g >stopped; seine decrypt sealed; fg"
cmp before stopped
opens new example

# Two commands take turns, whichever is first. One exits while the next gets on-terminal's SIGCONT,
# which would cancel the stop that LeakSanitizer waits for at exit.
no_leak_check=${ASAN_OPTIONS:-}:detect_leaks=0
ASAN_OPTIONS=$no_leak_check discreetly 0 again example another another -- "seine decrypt sealed | $encrypt"
opens new another
ASAN_OPTIONS=$no_leak_check discreetly 0 Password example example example -- \
    'for i in 1 2 3; do seine decrypt sealed >copy$i & done; wait'
cat copy{1..3} | cmp - <(cat plain plain plain)
discreetly 0 '[seine rekey new, new] The same' another example example -- 'seine rekey new'
opens new example

# The new password may be typed while scrypt checks the old one. It is not shown, and after a
# failure it is not left for the shell.
seine encrypt --password-file pw plain -o slow
discreetly 0 again example $'+another\nanother' -- 'seine rekey slow --cost 10 -o new --force'
opens new another
leftover='read -rt 0.1 line; echo "left: $line."'
discreetly 0 'left: .' $'typo\nanother\nanother\nanother' -- "seine rekey sealed; $leftover"
[[ $(<screen) == *'does not open; new'*'wrong password'* ]] || fail "the typo was not reported"

# A second run takes the same answers as the first, and leaves none for the shell.
discreetly 0 'already under the new' example another another -- 'seine rekey new'
discreetly 0 'left: .' $'another\nanother' -- "seine rekey --key-file key new; $leftover"
[[ $(<screen) == *'already under the new'* ]] || fail "the file was not recognized"

# A program upstream asks first, and takes its time.
discreetly 0 again example another another -- "stty -echo; {
    sleep 2.5; read -r -p 'Upstream password: ' </dev/tty; stty echo </dev/tty; cat plain
} | $encrypt"
[[ $(<screen) == Upstream*seine* ]] || fail "the prompt did not wait: $(cat -v screen)"
opens new another

# A driver may answer first, and only then feed the pipe.
discreetly 0 again example example -- \
    '{ until [[ -s driven ]]; do sleep 0.05; done; cat plain; } | seine encrypt --cost 10 >driven'
opens driven example

discreetly 0 'from cat' example example -- "$encrypt --from-command -- cat plain"
opens new example
expect_no_leftovers
