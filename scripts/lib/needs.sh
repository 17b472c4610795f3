# shellcheck shell=sh
# What each check needs. It is installed before any starts, so that none meets half a package.
. scripts/lib/builds.sh

require_clang() {
    require_packages clang libclang-rt-dev llvm
}

want_emulator() {
    ! is_x86_64 || has_every_kernel || want_packages bochs bochs-term vgabios binutils lz4
}

# Installing this package would start a server.
want_unpacked() {
    programs=./build-check/programs
    if ! is_installed "$1" && can_install; then
        mkdir -p $programs
        update_package_lists
        (cd $programs && apt-get -qq download "$1" && dpkg-deb -x ./*.deb . && rm ./*.deb)
    fi
}

install_needs_of() {
    case $1 in
    applications)
        want_test_packages
        want_packages iproute2 libwrap0 nodejs openvpn php-cli python3 ruby
        want_unpacked nginx
        want_unpacked stunnel4
        ;;
    avx512) want_emulator ;;
    clang)
        require_clang
        want_peer_packages nettle-dev valgrind
        ;;
    constant-time)
        require_clang
        require_packages valgrind binutils
        want_emulator
        ;;
    fuzz) require_clang ;;
    lint)
        require_clang
        require_packages clang-format clang-tidy shellcheck git groff-base
        want_peer_packages nettle-dev valgrind gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        [ -z "$(git ls-files '*.py')" ] || require_packages python3-venv
        ;;
    other-cpus)
        ! can_cross_compile || require_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
            gcc-s390x-linux-gnu libc6-dev-s390x-cross gcc-i686-linux-gnu libc6-dev-i386-cross
        ;;
    other-openssl)
        command -v cargo >/dev/null || require_packages cargo
        require_packages make perl
        ;;
    packaging) require_packages g++ git xz-utils build-essential debhelper lintian ;;
    slow) want_test_packages ;;
    esac
}
