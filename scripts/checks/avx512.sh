# shellcheck shell=sh
# The AVX-512 kernels: on this CPU if it has them, or else on an emulated one.
. scripts/lib/builds.sh

is_x86_64 || skip "this is not an x86-64 machine"
configure avx512 "-Dc_args=-include $PWD/tests/emulator/intrinsics.h"

kernel_tests="block_kernels ghash_kernels self_test skein_kernels skein_tree stack_depth twine_paper"
other_tests="evp/known_answers evp/frozen"
targets=provider/seine.so
echo 'set -e' >"$build/commands"
for name in $kernel_tests; do
    targets="$targets tests/kernels/$name"
    echo "'$build/tests/kernels/$name' avx512" >>"$build/commands"
done
for name in $other_tests; do
    targets="$targets tests/$name"
    echo "'$build/tests/$name'" >>"$build/commands"
done

# shellcheck disable=SC2086 # a list of names
compile $targets
set --
for target in $targets; do
    set -- "$@" --file "$build/$target"
done
on_avx512 "$@" --file "$PWD/tests/data" --file "$build/commands" --env SEINE_TEST_SLOWDOWN=10 \
    --env "SEINE_SOURCE=$PWD" --env "OPENSSL_MODULES=$build/provider" --env OPENSSL_CONF=/dev/null \
    /bin/sh "$build/commands"
