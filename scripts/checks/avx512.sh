# shellcheck shell=sh
# The AVX-512 kernels, on an emulated CPU unless this one has them: their tests, and constant time
# under MemorySanitizer, which knows the instructions that valgrind lacks.
. scripts/lib/builds.sh

is_x86_64 || skip "this is not an x86-64 machine"
corrections="-Dc_args=-include $PWD/tests/emulator/intrinsics.h"

CC=clang configure sanitize-memory -Dprovider=false -Db_sanitize=memory -Db_lundef=false "$corrections"
compile tests/kernels/constant_time
constant_time=$build/tests/kernels/constant_time
expect_complaint "$constant_time" portable

levels=avx512
if cpu_has avx2 vpclmulqdq; then
    "$constant_time" avx2
else
    levels="avx2 avx512"
fi
if has_every_kernel; then
    "$constant_time" avx512
    use_test_build
    build_and_run_tests --suite kernels
    ! list_skips | grep 'cannot run every kernel'
    exit
fi

configure avx512 "$corrections"
kernel_tests=$(meson test -C "$build" --no-rebuild --list --suite kernels | sed -n 's/.*[ :]\(.*\) avx512$/\1/p')
[ -n "$kernel_tests" ]
targets=provider/seine.so
{
    echo 'set -e'
    for level in $levels; do
        echo "'$constant_time' $level"
    done
    for name in $kernel_tests; do
        targets="$targets tests/kernels/$name"
        echo "'$build/tests/kernels/$name' avx512"
    done
    for name in known_answers frozen; do
        targets="$targets tests/evp/$name"
        echo "'$build/tests/evp/$name'"
    done
} >"$build/commands"

# shellcheck disable=SC2086 # a list of names
compile $targets
for target in $targets; do
    set -- "$@" --file "$build/$target"
done
SEINE_EMULATOR_TIMEOUT=2400 tests/emulator/run-avx512 "$@" --file "$constant_time" \
    --file "$PWD/tests/data" --file "$build/commands" --env SEINE_TEST_SLOWDOWN=10 \
    --env "SEINE_SOURCE=$PWD" --env "OPENSSL_MODULES=$build/provider" --env OPENSSL_CONF=/dev/null \
    /bin/sh "$build/commands"
