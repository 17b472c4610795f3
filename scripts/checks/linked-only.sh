# shellcheck shell=sh
# macOS and FreeBSD cannot be run here. All but the tests must compile and link, with the kernels.
. scripts/lib/systems.sh

can_cross_compile || skip "this needs Debian for x86-64"
command -v micromamba >/dev/null || skip "micromamba is not installed"

# expect_kernels 'TARGET...' SYMBOL...: each of those files must build, and define the symbols.
expect_kernels() {
    targets=$1
    shift
    for target in $targets; do
        compile "$target"
        llvm-nm --defined-only "$build/$target" >"$build/symbols"
        for kernel in "$@"; do
            grep -q "$kernel\$" "$build/symbols" || { say "$build/$target lacks $kernel" && exit 1; }
        done
    done
}

# link_for SYSTEM MODULE SYMBOL...: none of it runs, so only impl/ is optimized, as it always is.
link_for() (
    configure_for "$1" -Doptimization=0
    compile all
    module=provider/$2
    shift 2
    expect_kernels "$module command/seine" "$@"
)

x86_64='skein512_x86_64 twofish_bmi2_chain twofish_avx2 twine_avx512'
# shellcheck disable=SC2086 # a list of names
{
    link_for macos-aarch64 seine.dylib twofish_neon twine_neon ghash_pmull
    link_for freebsd seine.so $x86_64
    ! is_full_check || link_for macos-x86_64 seine.dylib $x86_64
}

# The other two builds have all of Intel macOS but the Mach-O form of its assembly.
configure_for macos-x86_64 -Doptimization=0
expect_kernels impl/libkernels-x86-64.a _skein512_x86_64 _twofish_bmi2_chain
