# shellcheck shell=bash
# For the scripts that put every algorithm through the openssl command.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

# A module built with a sanitizer loads only into a command that has the sanitizer's runtime.
if [[ ${1:-} == instrumented && $(openssl list -providers 2>&1) != *Seine* ]]; then
    skip "this openssl cannot load the instrumented module"
fi

# listed KIND: the longest name of each algorithm that `openssl list` shows from Seine.
listed() {
    openssl list "-$1-algorithms" | awk '
        / @ seine$/ {
            sub(/ @ seine$/, "")
            gsub(/[{},]/, " ")
            best = ""
            for (i = 1; i <= NF; i++)
                if ($i ~ /^[A-Z]/ && length($i) > length(best))
                    best = $i
            print best
        }' | sort -u | grep . || fail "no $1 is listed"
}

# attempt ARGUMENT...: runs openssl with its output in `out`, and returns whether it succeeded.
# A crash, or a failure without a message, fails the test.
attempt() {
    local status=0
    "$OPENSSL" "$@" >out 2>err </dev/null || status=$?
    if ((status > 0)); then
        if ((status > 1)) || [[ ! -s err ]] || grep -Eq 'Sanitizer|runtime error' err; then
            fail "exit status $status from: openssl $*"$'\n'"$(cat err)"
        fi
    fi
    return "$status"
}

works() {
    attempt "$@" || fail "openssl $*"$'\n'"$(cat err)"
}

# works_unless PATTERN NAME ARGUMENT...: must work, or else be refused for a name that matches.
works_unless() {
    local pattern=$1 name=$2
    shift 2
    attempt "$@" && return
    [[ $name =~ $pattern ]] || fail "openssl $*"$'\n'"$(cat err)"
    return 1
}

expect_bytes() {
    expect_equal "$(wc -c <out)" "$1" "length from $2"
}

# in_parallel JOBS FUNCTION NAME...: calls the function for each name, in folders of their own.
in_parallel() {
    local jobs=$1 function=$2 job i workers=() failed=0
    shift 2
    (($# > 0)) || fail "no algorithm for $function"
    for ((job = 1; job <= jobs; job++)); do
        (
            cd "$(mktemp -d -p .)" || exit
            for ((i = job; i <= $#; i += jobs)); do
                "$function" "${!i}"
            done
        ) &
        workers+=($!)
    done
    for job in "${workers[@]}"; do
        wait "$job" || failed=1
    done
    ((failed == 0)) || fail "$function"
}
