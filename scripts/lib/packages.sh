# shellcheck shell=sh
# Installs missing Debian packages, and names them on other systems. Prints to stderr only, and never reads stdin.

# For downloads, and builds that outlast a checkout.
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/seine

say() {
    printf 'seine: %s\n' "$*" >&2
}

is_installed() {
    dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Whether the machine has what a package provides, however it came by it.
is_present() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    g++) command -v "${CXX:-c++}" ;;
    libc6-dev) echo '#include <stdio.h>' | ${CC:-cc} -E - ;;
    bash | ccache | git | make | meson | openssl | perl | pkg-config) command -v "$1" ;;
    util-linux) command -v flock ;;
    ninja-build) command -v ninja ;;
    libssl-dev) pkg-config --atleast-version=3.0 libcrypto ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    *) is_installed "$1" || { ! command -v dpkg-query && command -v "$1"; } ;;
    esac >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

can_install() {
    command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }
}

# Sets $missing to those of its arguments that are not present.
find_missing() {
    missing=
    for package in "$@"; do
        is_present "$package" || missing="${missing:+$missing }$package"
    done
}

update_package_lists() {
    [ -z "${package_lists_are_fresh:-}" ] || return 0
    as_root apt-get update -qq </dev/null >&2 || say "could not update every package list"
    package_lists_are_fresh=yes
}

install_packages() {
    say "installing $*"
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" </dev/null >&2
}

# name_packages PACKAGE...: the command that installs them on each system.
name_packages() {
    awk -v wanted="$*" '
        NR <= 5 { command[NR] = $0; next }
        { for (i = 1; i <= 5; i++) name[$1, i] = $i }
        END {
            count = split(wanted, package, " ")
            for (i = 1; i <= 5; i++) {
                names = ""
                for (j = 1; j <= count; j++) {
                    own = (package[j], i) in name ? name[package[j], i] : package[j]
                    if (!seen[i, own]++)
                        names = names " " (i == 5 ? "mingw-w64-ucrt-x86_64-" : "") own
                }
                print "  " command[i] names
            }
        }' >&2 <<'END'
Debian:    apt-get install
Fedora:    dnf install
Alpine:    apk add
Homebrew:  brew install
MSYS2:     pacman -S
gcc            gcc                 gcc          gcc        gcc
g++            gcc-c++             g++          gcc        gcc
libc6-dev      glibc-devel         musl-dev     gcc        gcc
ninja-build    ninja-build         samurai      ninja      ninja
pkg-config     pkgconf-pkg-config  pkgconf      pkgconf    pkgconf
libssl-dev     openssl-devel       openssl-dev  openssl@3  openssl
openssl        openssl             openssl      openssl@3  openssl
libcmocka-dev  libcmocka-devel     cmocka-dev   cmocka     cmocka
END
}

# Installs the packages, or exits naming them.
require_packages() {
    find_missing "$@"
    [ -n "$missing" ] || return 0
    if ! can_install; then
        say "please install what is missing, and run this again:"
        name_packages "$missing"
        exit 1
    fi
    update_package_lists
    # shellcheck disable=SC2086 # a list of names
    install_packages $missing
}

# Installs those that this system offers. Whatever needs the others is skipped.
want_packages() {
    find_missing "$@"
    [ -n "$missing" ] || return 0
    if ! can_install; then
        say "going on without these optional packages, given by their Debian names: $missing"
        return 0
    fi
    update_package_lists
    set --
    for package in $missing; do
        if apt-get install --simulate "$package" >/dev/null 2>&1; then
            set -- "$@" "$package"
        fi
    done
    [ $# -eq 0 ] || install_packages "$@" || say "going on without $*"
}

require_build_packages() {
    require_packages gcc libc6-dev meson ninja-build pkg-config libssl-dev openssl
}

# The libraries that tests and the benchmark compare with. A release has Botan 2 or Botan 3.
want_peer_packages() {
    botan=libbotan-2-dev
    if is_installed libbotan-3-dev ||
        { ! is_installed $botan && can_install && update_package_lists &&
            apt-get install --simulate libbotan-3-dev >/dev/null 2>&1; }; then
        botan=libbotan-3-dev
    fi
    want_packages g++ libgcrypt20-dev "$botan" libcrypto++-dev "$@"
}

# A test whose program is missing is skipped. `scripts/check applications` installs the larger ones.
want_test_packages() {
    want_peer_packages nettle-dev acl binutils botan gnupg time
}

# Configures a build folder unless that is done already. Further arguments go to meson.
configure_once() {
    folder=$1
    shift
    [ -f "$folder/build.ninja" ] || meson setup "$folder" "$@"
}
