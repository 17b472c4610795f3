# shellcheck shell=sh
# Installs other versions of OpenSSL, each in a folder of its own.
. scripts/lib/packages.sh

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

# The long-term release that the downloads contain. Debian 13 carries upstream's archive unchanged.
lts_version=3.5.10
lts_sha256=809c73022dfbda5dc7c6c6908cb838d59cbbace61c02f4e6b5cbf0b3c456ca03

# download_source PACKAGE [VERSION]: from Debian 13, into the cache. Debian keeps only a few versions.
download_source() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    mkdir -p lists/partial "$cache"
    source='deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org'
    printf '%s\n' "$source/debian trixie main" "$source/debian-security trixie-security main" >sources.list
    package=$1 wanted=${2:-}
    set -- -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
    apt-get -qq "$@" update || exit
    version=$(apt-cache "$@" showsrc "$package" | sed -n "s/^Version: \(${wanted:-.*}-.*\)/\1/p" | sort -V | tail -n 1)
    [ -n "$version" ] && apt-get -qq "$@" source --tar-only "$package=$version" &&
        archive=$(echo ./*.orig.tar.?z) && mv "$archive" "$cache/$package-${version%%-*}.tar.${archive##*.}"
) >&2

# build_musl_openssl FOLDER: for tests, where any 3.5 will do. For speed, this leaves out
# optimization, the static libraries, and what no test uses.
build_musl_openssl() (
    archive=$cache/openssl-$lts_version.tar.gz
    if [ ! -f "$archive" ]; then
        download_source openssl $lts_version || download_source openssl
        archive=$(printf '%s\n' "$cache"/openssl-3.5.*.tar.gz | sort -V | tail -n 1)
    fi
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    tar -xzf "$archive" --strip-components=1 --exclude='*/test/recipes' --exclude='*/fuzz/corpora'
    {
        CC=musl-gcc perl Configure linux-x86_64 --prefix="$1" --libdir=lib "-Wl,-rpath,$1/lib" -O0 -w \
            no-asm no-docs no-tests no-makedepend no-engine no-secure-memory no-cmp no-ct no-ocsp \
            no-comp no-dtls no-quic no-srp no-ml-dsa no-ml-kem no-slh-dsa no-dsa no-ec2m no-sm2 no-sm3 \
            no-sm4 no-argon2 no-aria no-bf no-camellia no-cast no-idea no-md4 no-mdc2 no-rc4 \
            no-seed no-siphash no-whirlpool &&
            make -j "$(nproc)" build_generated &&
            make -j "$(nproc)" apps/openssl providers/legacy.so exporters/libcrypto.pc exporters/libssl.pc
    } >log 2>&1 || {
        tail -n 40 log
        exit 1
    }
    install -D -t "$1/bin" apps/openssl && install -D -t "$1/lib/ossl-modules" providers/legacy.so &&
        install -D -m 644 -t "$1/lib/pkgconfig" exporters/lib*.pc && cp -P lib*.so* "$1/lib" &&
        install -D -m 644 -t "$1/include/openssl" include/openssl/*.h
)

# build_static_libcrypto TARGET COMPILER ARCHIVER FOLDER: for the downloads, from exactly that release.
# The commands use only scrypt and random numbers. no-bulk leaves out much of the rest, and all
# loading of configurations and modules, so the paths that are compiled in are never opened.
build_static_libcrypto() (
    archive=$cache/openssl-$lts_version.tar.gz
    [ -f "$archive" ] || download_source openssl $lts_version || {
        say "Debian 13 no longer has OpenSSL $lts_version. Raise the version in scripts/lib/openssl.sh,"
        say "or put the archive from openssl.org in $archive"
        exit 1
    }
    echo "$lts_sha256  $archive" | sha256sum --check --quiet || exit
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" && tar -xzf "$archive" --strip-components=1 || exit
    # libcrypto would record when it was built.
    export SOURCE_DATE_EPOCH=1
    {
        CC=$2 AR=$3 RANLIB="$3 s" perl Configure "$1" --prefix=/none -O2 -w -ffunction-sections \
            no-bulk no-apps no-docs no-tests no-makedepend no-legacy no-sock no-secure-memory &&
            make -j "$(nproc)" build_generated && make -j "$(nproc)" libcrypto.a
    } >log 2>&1 || {
        tail -n 40 log
        exit 1
    }
    install -D -m 644 -t "$4/lib" libcrypto.a && install -m 644 -t "$4" LICENSE.txt &&
        install -D -m 644 -t "$4/include/openssl" include/openssl/*.h
)
