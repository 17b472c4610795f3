#!/bin/bash
# seine encrypt --from-command
# shellcheck source=tests/windows/lib.sh
. "$SEINE_SOURCE/tests/windows/lib.sh"

from_command=(encrypt --key-file key --from-command --)

output_of() {
    seine "${from_command[@]}" "$@" | on_linux decrypt --key-file key
}

# shellcheck disable=SC1003 # backslashes at the end are the point
arguments=('' 'a b' '"' 'a\' 'a b\\' 'a\"b c' '\\"' '%PATH%' '& echo >x' '^|' '*' $'a\tb' "$foreign")
expect_equal "$(output_of "$helper_exe" arguments "${arguments[@]}")" \
    "$(printf '<%s>\n' "${arguments[@]}")" "the arguments"

mkdir 'my tools'
cp "$SEINE_TOOLS/helper.exe" 'my tools/dump.1.exe'
output_of 'my tools/dump.1' copy <text >copied
cmp copied text
expect_equal "$(output_of cmd /c echo found)" $'found\r' "a program on the path"

# Windows would look in the current folder first, and would give a batch file to cmd.exe.
cp "$SEINE_TOOLS/helper.exe" here.exe
expect_exit 1 "No such file" seine "${from_command[@]}" here arguments
for start in ';' 'C:\windows;;' 'C:\windows;"";' 'C:\windows; ;'; do
    expect_exit 1 "No such file" helper path "$start" "$seine_exe ${from_command[*]} here arguments"
done
helper path ';"my tools";;' "$seine_exe ${from_command[*]} dump.1 arguments" >found
echo 'echo >ran' >script.bat
for name in '.\script' '.\script.BAT. '; do
    expect_exit 1 "batch file" seine "${from_command[@]}" "$name"
done
[[ ! -e ran ]] || fail "the batch file ran"

echo old >old
expect_exit 1 "status 256" seine encrypt --force -o old "${from_command[@]:1}" "$helper_exe" exit 256
expect_equal "$(<old)" old "the file after a failed command"

# The child gets no secret, and no handle but its streams.
PASSWORD=example seine encrypt --password-env PASSWORD --cost 10 -o variable --from-command -- \
    "$helper_exe" variable PASSWORD
expect_text variable <(echo unset) --password-file pw
printf 'example\nmore\n' | seine encrypt --password-file - --cost 10 -o input --from-command -- \
    "$helper_exe" copy
expect_text input /dev/null --password-file pw
expect_equal "$(helper bait key "$helper_exe handles key")" 1 "the handles of an ordinary child"
helper bait key "$seine_exe ${from_command[*]} $helper_exe handles key" >handles
expect_text handles <(echo 0)

# Even a kill, which runs no handler, ends the child and the child's own.
helper kill number "$seine_exe ${from_command[*]} $helper_exe run \"$helper_exe linger number\"" >killed
expect_no_leftovers
