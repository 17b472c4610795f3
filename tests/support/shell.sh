# shellcheck shell=bash
# For test scripts. Sourcing this moves to a scratch folder, which is removed on exit.
#
# meson sets OPENSSL_MODULES, SEINE_SOURCE, SEINE_VECTORS and OPENSSL, the command that belongs
# to the libcrypto of this build.
set -euo pipefail

scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
cd "$scratch"
export OPENSSL_CONF=$SEINE_SOURCE/conf/seine.cnf

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

openssl() {
    command "$OPENSSL" "$@"
}

# io_error_of PROGRAM: EIO, in the words of that program's C library.
io_error_of() {
    grep -qsa ld-musl "$1" && echo 'I/O error' || echo 'Input/output error'
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "${3:-value}: got '$1', expected '$2'"
}

# expect_failure TEXT COMMAND...: the command must fail, without a crash, and print TEXT.
expect_failure() {
    local text=$1 status=0
    shift
    "$@" >failure.out 2>failure.err || status=$?
    ((status > 0 && status < 128)) || fail "exit status $status from: $*"
    grep -qF -- "$text" failure.err || fail "no '$text' from: $*"$'\n'"$(cat failure.err)"
}

to_hex() {
    od -An -v -tx1 | tr -d ' \n'
}

from_hex() {
    local escaped='' i
    for ((i = 0; i < ${#1}; i += 2)); do
        escaped+="\\x${1:i:2}"
    done
    printf '%b' "$escaped"
}
