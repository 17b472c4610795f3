# shellcheck shell=sh
# macOS and FreeBSD cannot be run here. All but the tests must compile and link, with the kernels.
. scripts/lib/systems.sh

can_cross_compile || skip "this needs Debian for x86-64"
command -v micromamba >/dev/null || skip "micromamba is not installed"

# link_for SYSTEM MODULE SYMBOL...: the module and the command must each have those kernels.
link_for() (
    configure_for "$1"
    compile all
    module=$build/provider/$2
    shift 2
    for file in "$module" "$build/command/seine"; do
        llvm-nm --defined-only "$file" >"$build/symbols"
        for kernel in "$@"; do
            grep -q "$kernel\$" "$build/symbols" || { say "$file lacks $kernel" && exit 1; }
        done
    done
)

x86_64='skein512_x86_64 twofish_bmi2_chain twofish_avx2 twine_avx512'
# shellcheck disable=SC2086 # a list of names
{
    link_for macos-x86_64 seine.dylib $x86_64
    link_for macos-aarch64 seine.dylib twofish_neon twine_neon ghash_pmull
    link_for freebsd seine.so $x86_64
}
