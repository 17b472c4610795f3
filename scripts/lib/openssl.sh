# shellcheck shell=sh
# Installs other versions of OpenSSL, each in a folder of its own.

install_openssl_from_conda() {
    micromamba create --quiet --yes --prefix "$2" --override-channels -c conda-forge "openssl=$1"
}

# For a release that conda-forge lacks. The crate openssl-src holds its source: 400.1.0 is 4.1.0.
# For speed, this leaves out optimization, what no test uses, and all that only builds would need.
install_openssl_from_crate() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    printf '%s\n' '[package]' 'name = "fetch"' 'version = "0.0.0"' '[lib]' 'path = "none.rs"' \
        '[dependencies]' "openssl-src = \"=$1\"" >Cargo.toml
    cargo vendor --quiet >/dev/null
    cd vendor/openssl-src/openssl || exit

    # The crate lacks what lists a shared library's symbols.
    : >util/providers.num
    printf '%s\n' 'print "OPENSSL_4.0.0 { global: *; };\n";' >util/mkdef.pl
    {
        perl Configure --prefix="$2" --libdir=lib "-Wl,-rpath,$2/lib" -O0 -w \
            no-asm no-docs no-tests no-makedepend no-cmp no-ct no-ech no-quic no-srp \
            no-ml-dsa no-ml-kem no-slh-dsa &&
            make -j "$(nproc)" build_generated &&
            make -j "$(nproc)" apps/openssl providers/legacy.so
    } >log 2>&1 || {
        tail -n 40 log
        exit 1
    }
    install -D -t "$2/lib" libcrypto.so.* libssl.so.*
    install -D -t "$2/lib/ossl-modules" providers/legacy.so
    install -D -t "$2/bin" apps/openssl
)
