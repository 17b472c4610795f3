# shellcheck shell=sh
# For the scripts in scripts/checks, which run in the project's root.
. scripts/lib/packages.sh

skip() {
    echo "SKIP: $*"
    exit 77
}

# expect_nothing COMPLAINT <FINDINGS
expect_nothing() {
    ! grep . || { say "$1" && return 1; }
}

# Whether to include the parts whose verdict rarely changes.
is_full_check() {
    [ -n "${SEINE_FULL_CHECK:-}" ]
}

# Checks run side by side. This keeps the others out of a folder until the next call.
claim_folder() {
    mkdir -p "$1"
    exec 9<"$1"
    flock 9
}

# configure NAME [OPTION...]: sets $build to a folder with tests, and with warnings as errors.
configure() {
    build=$PWD/build-check/$1
    shift
    configure_build -Dwerror=true "$@"
}

# Sets $build to the folder of scripts/test, for what needs no flags of its own.
use_test_build() {
    build=$PWD/build-test
    configure_build
}

use_clang_build() {
    CC=clang CXX=clang++ configure clang -Dbench=true -Db_lto=true
}

use_address_sanitizer_build() {
    configure sanitize-address -Db_sanitize=address,undefined -Doptimization=1 \
        -Dc_args=-fno-sanitize-recover=all
}

use_thread_sanitizer_build() {
    configure sanitize-thread -Db_sanitize=thread -Doptimization=1
}

# Debug information would add more than half to the time that the kernels take.
configure_build() {
    claim_folder "$build"
    configure_once "$build" -Dtests=enabled -Ddebug=false "$@" >"$build/log" 2>&1 || {
        cat "$build/log"
        exit 1
    }
}

# compile TARGET...: quiet unless it fails.
compile() {
    ninja -C "$build" "$@" >"$build/log" 2>&1 || {
        grep -v '^\[' "$build/log"
        exit 1
    }
}

# run_tests ARGUMENT...: on what is compiled already. Skips are listed under $pass, if that is set.
run_tests() {
    build_and_run_tests --no-rebuild "$@"
}

# Compiles no more than the chosen tests need.
build_and_run_tests() {
    meson test -C "$build" --print-errorlogs --timeout-multiplier 5 "$@" && list_skips
}

# test_answers [NAME...]: the tests of EVP that a compiler, a CPU or a system can upset, and those
# named. Between them they run every algorithm, and every kernel. The rest of the suite tests logic
# that is the same everywhere, so only a full check repeats it.
test_answers() {
    set -- known_answers frozen every_cipher digests macs_and_kdfs param_values run_ahead settings "$@"
    ! is_full_check || set -- --suite evp
    build_and_run_tests "$@"
}

list_skips() {
    # shellcheck disable=SC2012 # the newest log, whose name depends on the wrapper
    python3 scripts/lib/list_skips.py "${pass:-${build##*/}}" \
        "$(ls -t "$build"/meson-logs/testlog*.json | head -n 1)"
}

is_x86_64() {
    [ "$(uname -m)" = x86_64 ]
}

can_cross_compile() {
    is_x86_64 && command -v apt-get >/dev/null
}

cpu_has() {
    for flag in "$@"; do
        grep -m1 ^flags /proc/cpuinfo | grep -qw "$flag" || return 1
    done
}

has_every_kernel() {
    cpu_has avx512vbmi gfni vpclmulqdq
}

# The control for a constant-time checker: it must complain about Twofish's tables.
expect_complaint() {
    if SEINE_CONSTANT_TIME=0 "$@" >"$build/log" 2>&1 || ! grep -qi uninitiali "$build/log"; then
        cat "$build/log"
        say "the table path was not flagged"
        exit 1
    fi
}
