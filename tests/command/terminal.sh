#!/usr/bin/env bash
# What the command writes to a terminal.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

echo text >plain

for job in 'encrypt' 'encrypt -o /dev/tty >/dev/null' 'raw encrypt twofish-256-ecb'; do
    shows 2 'not written to a terminal' -- "seine $job --key-file key plain"
done

shows 2 'a key is not written to a terminal' -- 'seine keygen'

ctr="twofish-256-ctr --key-file key --iv $(counting_hex 0 16)"
for text in 'a\e[31m' 'a\0' 'a\x7f' 'a\b' 'a\xc2\x9b' 'a\x9b'; do
    printf %b "$text" | seine encrypt --key-file key >sealed
    shows 2 'control characters' -- 'seine decrypt --key-file key sealed'
    [[ $(<screen) == seine:* ]] || fail "some of $text was shown"
done
shows 0 $'a\x9b' -- 'seine decrypt --key-file key sealed --force'
shows 2 'control characters' -- "printf '\\a' | seine raw encrypt $ctr | seine raw decrypt $ctr"
# A character may be split between two writes.
{ head -c $((4 * TEXT - 1)) /dev/zero | tr '\0' x && printf '€\tß\r\n😀\n'; } >readable
seine encrypt --key-file key readable >sealed
on-terminal -- seine decrypt --key-file key sealed | tr -d '\r' | cmp - <(tr -d '\r' <readable)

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
