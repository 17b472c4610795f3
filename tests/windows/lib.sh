# shellcheck shell=bash
# For the tests of seine.exe and skeinsum.exe under Wine. `seine`, `skeinsum` and `helper` run the
# Windows programs, and `on_linux` runs Linux's seine.
[[ -x ${SEINE_NATIVE:-} ]] || {
    echo "SKIP: SEINE_NATIVE does not name Linux's seine; run scripts/check windows"
    exit 77
}
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

# Wine takes the encoding of names and arguments from the locale.
export LC_ALL=C.UTF-8
wine=("$SEINE_SOURCE/scripts/lib/under-wine" "$SEINE_WINDOWS_PROGRAMS")
seine_exe=Z:${SEINE_COMMANDS//\//\\}\\seine.exe
helper_exe=Z:${SEINE_TOOLS//\//\\}\\helper.exe

seine() {
    "${wine[@]}" "$seine_exe" "$@"
}

skeinsum() {
    "${wine[@]}" "$SEINE_COMMANDS/skeinsum.exe" "$@"
}

helper() {
    "${wine[@]}" "$helper_exe" "$@"
}

on_linux() {
    "$SEINE_NATIVE" "$@"
}

# expect_text FILE TEXT_FILE [OPTION]...: Linux's seine must find that text in the file.
expect_text() {
    local secret=("${@:3}")
    ((${#secret[@]} > 0)) || secret=(--key-file "$scratch/key")
    on_linux decrypt "${secret[@]}" "$1" | cmp - "$2" || fail "$1 does not hold $2"
}

# No code page has all of these, and the last takes two units of UTF-16.
# shellcheck disable=SC2034 # for the tests
foreign='é Ж 日本 😀'
# It has every byte, so also those that text mode would change or stop at.
sample 200000 >text
