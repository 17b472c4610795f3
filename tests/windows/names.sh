#!/bin/bash
# Names in any script and of any length, wildcards, links and devices.
# shellcheck source=tests/windows/lib.sh
. "$SEINE_SOURCE/tests/windows/lib.sh"

names_in() {
    skeinsum "$@" | cut -c 131- | paste -sd ' '
}

cp text "$foreign"
seine encrypt --key-file key -o "$foreign.seine" "$foreign"
expect_text "$foreign.seine" text
expect_exit 1 "'no $foreign': No such file" skeinsum "no $foreign"
printf '%0128d  caf\xe9\n' 0 >latin1.sums
expect_failure "not in UTF-8" skeinsum --check latin1.sums

long=$(printf '%0100d/' 1 2 3 4)
mkdir -p "$long"
cp text "${long}text"
seine encrypt --key-file key -o "${long//\//\\}sealed" "Z:$PWD/${long}text"
expect_text "${long}sealed" text
expect_equal "$(names_in --recursive "${long%%/*}")" "${long}sealed ${long}text" "long paths"

mkdir -p w/{one,two,empty}
touch w/{b.txt,A.TXT,a.txtx,plain,😀.c,one/x.c,two/x.c,two/y.h}
expect_equal "$(names_in 'w\*.txt' 'w/?.c')" "w/A.TXT w/b.txt w/😀.c" "wildcards"
expect_equal "$(names_in 'w\*\x.c' 'w\t*\*.h' 'w\p*.*')" "w/one/x.c w/two/x.c w/two/y.h w/plain" \
    "wildcards in folders"
expect_equal "$(names_in "\\\\?\\Z:${PWD//\//\\}\\w\\b.*")" "//?/Z:$PWD/w/b.txt" "the long form"
expect_exit 1 "'*.none': No such file" skeinsum '*.none'

# Wine shows a link to a folder as a reparse point, like a junction.
mkdir -p tree/inner
echo 1 >tree/inner/name
echo 2 >tree/inner/name.
echo 3 >tree/inner/nul
ln -s .. tree/inner/loop
ln -s ../w tree/away
on_linux sum --recursive tree >expected
skeinsum --recursive tree -o tree/sums
cmp tree/sums expected
skeinsum --check --quiet tree/sums
expect_equal "$(names_in --recursive tree/away/one)" tree/away/one/x.c "a link that is named"
expect_exit 1 "Is a directory" skeinsum tree

expect_equal "$(skeinsum NUL | cut -c -128)" "$(on_linux sum </dev/null | cut -c -128)" "NUL's sum"
seine decrypt --key-file key -o nul "$foreign.seine" >out
[[ ! -e nul && ! -s out ]] || fail "NUL kept something"
expect_exit 1 "No such file" skeinsum '\\.\PhysicalDrive99'
pipe='\\.\pipe\seine-'${scratch##*/}
helper serve "$pipe" "$seine_exe encrypt --key-file key -o from-pipe $pipe" <text
expect_text from-pipe text

# MinGW has a getopt of its own.
expect_exit 2 "unrecognized option '--colour'" seine encrypt text --colour
expect_exit 2 "missing value for option '-o'" seine encrypt text -o
cp text ./--tag
expect_equal "$(names_in text -l 512 -- --tag)" "text --tag" "options among names"

cp "$SEINE_COMMANDS/seine.exe" SkeinSum.EXE
expect_equal "$("${wine[@]}" ./SkeinSum.EXE text)" "$(on_linux sum text)" "the program's name"
expect_no_leftovers
