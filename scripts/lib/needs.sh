# shellcheck shell=sh
# What each check needs. It is installed before any starts, so that none meets half a package.
. scripts/lib/systems.sh

require_clang() {
    require_packages clang libclang-rt-dev llvm
}

want_emulator() {
    ! is_x86_64 || has_every_kernel || want_packages bochs bochs-term vgabios binutils lz4
}

# Installing a server's package would start it, so only the libraries that it needs are installed.
want_unpacked() {
    can_install || return 0
    programs=./build-check/programs
    mkdir -p $programs
    update_package_lists
    # shellcheck disable=SC2046 # a list of names
    want_packages $(apt-cache depends "$@" | sed -n 's/^  Depends: \(lib.*\)/\1/p' | sort -u)
    (cd $programs && apt-get -qq download "$@")
    for package in "$programs"/*.deb; do
        dpkg-deb -x "$package" $programs && rm "$package"
    done
}

install_needs_of() {
    case $1 in
    applications | tests)
        want_packages cryptsetup-bin iproute2 libnss-wrapper nodejs openssh-client openvpn php-cli python3 \
            python3-dev python3-venv ruby
        want_unpacked apache2-bin nginx openssh-server postfix redis-server redis-tools sqlcipher stunnel4
        ;;
    avx512)
        require_clang
        want_emulator
        ;;
    clang | fuzz) require_clang ;;
    constant-time)
        require_clang
        require_packages valgrind binutils
        ;;
    debian-13) ! can_install || require_packages debootstrap git ;;
    lint)
        require_clang
        require_packages clang-format clang-tidy shellcheck git groff-base
        want_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        require_packages python3-dev python3-venv
        ! can_cross_compile || require_packages_for windows-clang
        ;;
    linked-only) ! can_cross_compile || require_packages_for freebsd ;;
    musl) ! can_cross_compile || require_packages_for musl ;;
    other-cpus)
        ! can_cross_compile || require_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
            gcc-s390x-linux-gnu libc6-dev-s390x-cross
        ! can_cross_compile || ! is_full_check || require_packages gcc-i686-linux-gnu libc6-dev-i386-cross
        ;;
    other-openssl)
        require_packages make perl
        ! is_full_check || command -v cargo >/dev/null || require_packages cargo
        ;;
    proofs)
        require_packages cadical python3
        want_packages cbmc
        ;;
    python) require_packages git python3-dev python3-venv ;;
    packaging) require_packages cmake g++ git xz-utils build-essential debhelper lintian ;;
    release)
        ! can_cross_compile || { require_packages git zip unzip && require_packages_for musl &&
            require_packages_for windows-gcc && require_packages python3-dev python3-venv; }
        ;;
    windows) ! can_cross_compile || require_packages_for windows-clang ;;
    esac
}
