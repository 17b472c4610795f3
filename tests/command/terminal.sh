#!/usr/bin/env bash
# What the command does when a terminal is there.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

echo text >plain

# shows STATUS TEXT [ANSWER...] -- SHELL_COMMAND: the terminal's contents are left in `screen`.
shows() {
    local wanted=$1 text=$2 status=0
    shift 2
    on-terminal "${@:1:$#-1}" sh -c "${!#}" >screen || status=$?
    [[ $status == "$wanted" && $(<screen) == *"$text"* ]] ||
        fail "wanted $wanted and '$text', but got $status from: $*"$'\n'"$(cat -v screen)"
}

shows 0 again example example -- 'cat plain | seine encrypt --cost 10 -o sealed'
[[ $(<screen) != *example* ]] || fail "the password was echoed"
seine decrypt --password-file pw sealed | cmp - plain
shows 0 text example -- 'seine decrypt <sealed'
shows 1 'wrong password' other -- 'seine decrypt sealed'
shows 1 'not a Seine file' -- 'seine decrypt plain'
[[ $(<screen) != *Password* ]] || fail "a password was asked for in vain"

long=$(printf %01023d 0)
shows 0 again "$long" "$long" -- 'seine encrypt --cost 10 plain -o long'
seine decrypt --password-file <(echo "$long") long | cmp - plain
shows 2 'at most 1023' "${long}0" -- 'seine encrypt plain -o result'
shows 1 differ one two -- 'seine encrypt plain -o result'
shows 2 empty '' -- 'seine encrypt plain -o result'
shows 1 'no password' $'\003' -- 'exec seine encrypt plain -o result'
[[ ! -e result ]] || fail "an output was left"
expect_no_leftovers

for job in 'encrypt' 'encrypt -o /dev/tty >/dev/null' 'raw encrypt twofish-256-ecb'; do
    shows 2 'not written to a terminal' -- "seine $job --key-file key plain"
done

echo text >$'red\e[31m'
skeinsum red* >SUMS
for job in 'skeinsum red*' 'skeinsum --tag red*' 'skeinsum -c SUMS'; do
    shows 0 "'red'\$'\\033''[31m'" -- "$job"
done

# Progress: these wait side by side.
slowly='{ head -c 2M /dev/zero; sleep 1.3; head -c 2M /dev/zero; } |'
encrypt='seine encrypt --key-file key >/dev/null'
on-terminal -- sh -c "$slowly $encrypt" >slow &
on-terminal -- sh -c "$slowly skeinsum" >slow-sum &
on-terminal -- sh -c "$slowly $encrypt --quiet" >quiet &
sh -c "$slowly $encrypt" 2>no-terminal
wait
[[ $(<slow) == *'MiB/s'*$' \r' ]] || fail "no progress, or it stayed: $(cat -v slow)"
[[ $(<slow-sum) =~ MiB/s.*\ $'\r'[0-9a-f]{128} ]] || fail "sum's progress: $(cat -v slow-sum)"
expect_equal "$(cat quiet no-terminal)" "" "progress where none is wanted"
