# shellcheck shell=sh
# No branch or address depends on a secret: see tests/kernels/constant_time.c. The avx512 check
# has the instructions that valgrind lacks.
. scripts/lib/builds.sh

program=tests/kernels/constant_time
levels="portable neon"
! is_x86_64 || levels="portable ssse3 avx2"

# valgrind cannot run AVX-512. In that machine code, secrets must stay in vector registers, where
# they cannot steer a branch or form an address.
expect_no_way_out_of_vectors() {
    for object in "$build"/impl/libkernels-avx512*.a.p/*.o; do
        objdump -d --no-show-raw-insn "$object" >"$build/code"
        grep -qE 'zmm|vprolvq' "$build/code"
        ways_out='[[:space:]](vp?(gather|scatter|compress|expand)|k(or)?test|vp?test(ps|pd)? )'
        ways_out="$ways_out|%[xyz]mm[0-9]+,%[er][a-z0-9]+\$"
        # gcc also parks general registers in mask registers, which is harmless if no vector does.
        if grep -qE '%[xyz]mm[0-9]+,%k' "$build/code"; then
            ways_out="$ways_out|%k[0-7],%[er]|\)\{%k"
        fi
        if grep -E "$ways_out" "$build/code"; then
            say "in $object"
            exit 1
        fi
    done
}

for compiler in cc clang; do
    if [ $compiler = clang ]; then
        use_clang_build
    else
        use_test_build
    fi
    compile $program
    for level in $levels; do
        valgrind --quiet --error-exitcode=1 "$build/$program" "$level"
        expect_complaint valgrind --quiet --error-exitcode=1 "$build/$program" "$level"
    done
    ! is_x86_64 || expect_no_way_out_of_vectors
done
