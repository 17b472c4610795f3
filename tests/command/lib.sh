# shellcheck shell=bash
# For the tests of the command. meson sets SEINE_COMMANDS and SEINE_TOOLS, the folders with the
# command and with the programs that help to test it.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

PATH=$SEINE_COMMANDS:$SEINE_TOOLS:$PATH
export LC_ALL=C
shopt -s extglob

# A failure ends the command without waiting for its threads.
export TSAN_OPTIONS=${TSAN_OPTIONS:-}:report_thread_leaks=0

# The tests compare with openssl, which loads a sanitized module only after the sanitizer's runtime.
runtime=$([[ ! -e $OPENSSL_MODULES/seine.so ]] ||
    { ldd "$OPENSSL_MODULES/seine.so" || true; } 2>/dev/null | awk '/lib[at]san/ { print $3 }')
if [[ $runtime ]]; then
    mkdir bin
    printf '#!/bin/bash\nLD_PRELOAD=%q ASAN_OPTIONS=detect_leaks=0 exec %q "$@"\n' \
        "$runtime" "$OPENSSL" >bin/openssl
    chmod +x bin/openssl
    OPENSSL=$scratch/bin/openssl
fi

# shellcheck disable=SC2034 # for the tests
declare -ri HEADER=80 TEXT=65536 CHUNK=65552
# shellcheck disable=SC2034
data=$SEINE_SOURCE/tests/command/data
# shellcheck disable=SC2034
io_error=$(io_error_of "$SEINE_COMMANDS/seine")

# counting_hex FIRST COUNT
counting_hex() {
    local i
    for ((i = $1; i < $1 + $2; i++)); do
        printf %02x $((i & 255))
    done
}

# sample LENGTH: byte i is i mod 251.
sample() {
    [[ -f $scratch/.sample ]] || from_hex "$(counting_hex 0 251)" >"$scratch/.sample"
    while (($(size_of "$scratch/.sample") < $1)); do
        cat "$scratch"/.sample{,,,,,,,} >"$scratch/.longer"
        mv "$scratch/.longer" "$scratch/.sample"
    done
    head -c "$1" "$scratch/.sample"
}

size_of() {
    stat -c %s -- "$1"
}

# part FILE OFFSET LENGTH
part() {
    dd if="$1" iflag=skip_bytes,count_bytes bs=64K skip="$2" count="$3" status=none
}

# flipped FILE OFFSET [MASK]: the file with one byte changed.
flipped() {
    head -c "$2" "$1"
    from_hex "$(printf %02x $((0x$(part "$1" "$2" 1 | to_hex) ^ ${3:-1})))"
    tail -c +$(($2 + 2)) "$1"
}

# expect_exit STATUS TEXT COMMAND...: it must say TEXT in one line. Its output is left in `out`.
expect_exit() {
    local wanted=$1 text=$2 status=0 lines
    shift 2
    "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    mapfile lines <"$scratch/err"
    [[ $status == "$wanted" && ${#lines[@]} == 1 && ${lines[0]} == *"$text"* ]] ||
        fail "wanted $wanted and '$text', but got $status from: $*"$'\n'"${lines[*]}"
}

# shows STATUS TEXT [ANSWER...] -- SHELL_COMMAND: the terminal's contents are left in `screen`.
shows() {
    local wanted=$1 text=$2 status=0
    shift 2
    on-terminal "${@:1:$#-1}" bash -c "${!#}" >screen || status=$?
    [[ $status == "$wanted" && $(<screen) == *"$text"* ]] ||
        fail "wanted $wanted and '$text', but got $status from: $*"$'\n'"$(cat -v screen)"
}

expect_no_leftovers() {
    expect_equal "$(find "$scratch" -name '.seine-*')" "" "temporary files"
}

# wait_for COMMAND...
wait_for() {
    local tries
    for ((tries = 0; tries < 3000; tries++)); do
        ! "$@" || return 0
        sleep 0.01
    done
    fail "still not true: $*"
}

echo example >pw
from_hex "$(counting_hex 0 32)" >key
