# shellcheck shell=sh
# For the scripts in scripts/checks, which run in the project's root.
. scripts/lib/packages.sh

skip() {
    say "skipped: $*"
    exit 77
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
    claim_folder "$build"
    configure_once "$build" -Dtests=enabled -Dwerror=true -Ddebug=false "$@" >"$build/log" 2>&1 || {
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

run_tests() {
    meson test -C "$build" --no-rebuild --print-errorlogs --timeout-multiplier 5 "$@"
}

is_x86_64() {
    [ "$(uname -m)" = x86_64 ]
}

can_cross_compile() {
    is_x86_64 && command -v apt-get >/dev/null
}

has_every_kernel() {
    [ "$(grep -m1 ^flags /proc/cpuinfo | tr ' ' '\n' | grep -cxE 'avx512vbmi|gfni|vpclmulqdq')" -eq 3 ]
}

# on_avx512 [--file PATH | --env NAME=VALUE]... PROGRAM...: on this CPU if it can, else emulated.
on_avx512() {
    if ! has_every_kernel; then
        SEINE_EMULATOR_TIMEOUT=2400 tests/emulator/run-avx512 "$@"
        return
    fi
    (
        while [ "$1" = --file ] || [ "$1" = --env ]; do
            [ "$1" = --file ] || export "${2?}"
            shift 2
        done
        "$@"
    )
}
