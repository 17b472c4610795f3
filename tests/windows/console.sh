#!/bin/bash
# The prompt, Ctrl-C and text on a console, which Wine draws on a terminal.
# shellcheck source=tests/windows/lib.sh
. "$SEINE_SOURCE/tests/windows/lib.sh"
need python3

# at_console STATUS LINE [AWAITED KEYS]...: leaves what was shown in `screen`.
at_console() {
    rm -f ending
    python3 "$SEINE_SOURCE/tests/windows/type.py" "${@:3}" -- "${wine[@]}" "$helper_exe" shell "$2" \
        >screen || fail "$2: $(<screen)"
    expect_equal "$(<ending)" "$1 restored" "the status and the console after $2: $(<screen)"
}

expect_shown() {
    grep -qF -- "$1" screen || fail "no '$1' in: $(<screen)"
}

CONTROL_C_EXIT=c000013a
echo "$foreign" >foreign

at_console 0 "$seine_exe encrypt --cost 10 -o typed text" \
    Password: "${foreign}x"$'\x7f\r' again: "$foreign"$'\r'
expect_text typed text --password-file foreign
! grep -q Ж screen || fail "the password was shown: $(<screen)"

at_console $CONTROL_C_EXIT "$seine_exe encrypt -o never text" Password: $'half\x03'
[[ ! -e never ]] || fail "Ctrl-C left an output"
expect_no_leftovers

# Two commands in one pipe ask in turn. On a slow machine either may be first.
answer=(: "$foreign"$'\r')
at_console 0 "$helper_exe pipe \"$seine_exe decrypt typed\" \"$seine_exe encrypt --cost 10 -o piped\"" \
    "${answer[@]}" "${answer[@]}" "${answer[@]}"
expect_text piped text --password-file foreign
! grep -q Ж screen || fail "a password was shown: $(<screen)"

at_console 1 "$seine_exe rekey piped" "${answer[@]}" 'new] Password:' $'a\r' again: $'b\r'
expect_shown differ
expect_text piped text --password-file foreign

# Typed text ends with Ctrl-Z, and not with Ctrl-C.
at_console 0 "$helper_exe type "$'Ж\r\x1a\r'" \"$seine_exe encrypt --key-file key -o note\""
expect_text note <(printf 'Ж\r\n')
echo old >old
replace="$seine_exe encrypt --cost 10 --force -o old"
at_console $CONTROL_C_EXIT "$replace" Password: $'a\r' again: $'a\rtext\r' text $'\x03'
at_console $CONTROL_C_EXIT "$replace --password-file pw --from-command -- $helper_exe linger number" \
    lingering $'\x03'
expect_equal "$(<old)" old "the file after Ctrl-C"
expect_no_leftovers

# Three bytes to a character, so that some straddle the pieces in which the text is written.
printf '%s\n' "$(printf '€%.0s' {1..70})"{,,,,,,,,,}{,,,,} 'é Ж end' >euros
on_linux encrypt --key-file key -o euros.seine euros
at_console 0 "$seine_exe decrypt --key-file key -o CON euros.seine"
expect_shown 'é Ж end'
! grep -q $'\xef\xbf\xbd' screen || fail "a character was split: $(<screen)"
at_console 1 "$seine_exe sum Жé"
expect_shown 'Жé: No such file'

on_linux encrypt --key-file key -o binary text
at_console 2 "$seine_exe decrypt --key-file key -o CON binary"
expect_shown "control characters"
at_console 2 "$seine_exe encrypt --key-file key text"
expect_shown "not written to a terminal"

# Without ConPTY, Git Bash's window is a pair of named pipes, and the console is hidden.
window='\\.\pipe\msys-1888ae32e00d56aa-pty0-to-master'
at_console 2 "$helper_exe window $window \"$seine_exe encrypt -o never text\""
expect_shown winpty
expect_exit 2 'not written to a terminal' helper window "$window" "$seine_exe keygen"
helper window '\\.\pipe\msys-1888ae32e00d56aa-4242-pipe-0x1' "$seine_exe keygen"
