# shellcheck shell=sh
# The tests under qemu-user: AArch64, big-endian s390x, and x86-64 without AVX. A full check adds
# 32-bit x86.
. scripts/lib/builds.sh

can_cross_compile || skip "this needs Debian's cross compilers for x86-64"
export SEINE_TEST_SLOWDOWN=20

# Unpacks another architecture's libraries, without adding that architecture to the system.
unpack_libraries() {
    [ ! -d "$sysroot/usr" ] || return 0
    mkdir -p "$sysroot/lists/partial" "$sysroot/debs"
    set -- -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "APT::Sandbox::User=$(id -un)" \
        -o "Dir::State::Lists=$sysroot/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$sysroot/cache"
    apt-get "$@" update || say "could not update every package list"
    libssl=$(apt-cache "$@" depends libssl-dev | sed -n 's/.*Depends: \(libssl.*\)/\1/p')
    (cd "$sysroot/debs" && apt-get "$@" download libcmocka-dev libcmocka0 libssl-dev "$libssl")
    for package in "$sysroot"/debs/*.deb; do
        dpkg-deb -x "$package" "$sysroot"
    done
    rm -rf "$sysroot/lists" "$sysroot/cache"
}

# cross_test DEBIAN_ARCHITECTURE TRIPLET LIBRARY_FOLDER QEMU MESON_FAMILY ENDIAN
cross_test() {
    sysroot=$PWD/build-check/sysroot-$1
    unpack_libraries "$1"
    cat >"$sysroot/cross.ini" <<END
[binaries]
c = '$2-gcc'
ar = '$2-ar'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-$4', '-L', '/usr/$2', '-E', 'LD_LIBRARY_PATH=/usr/$2/lib:$sysroot/usr/lib/$3']

[built-in options]
c_args = ['-isystem', '$sysroot/usr/include/$3']

[properties]
needs_exe_wrapper = true
sys_root = '$sysroot'
pkg_config_libdir = '$sysroot/usr/lib/$3/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = '$5'
cpu = '$5'
endian = '$6'
END
    configure "$1" --cross-file "$sysroot/cross.ini"
    ! is_full_check || compile all
    build_and_run_tests --suite kernels
    test_answers run_ahead
}

cross_test arm64 aarch64-linux-gnu aarch64-linux-gnu aarch64 aarch64 little
build_and_run_tests dit
cross_test s390x s390x-linux-gnu s390x-linux-gnu s390x s390x big
if is_full_check; then
    cross_test i386 i686-linux-gnu i386-linux-gnu i386 x86 little
fi

# Westmere has SSSE3 and PCLMULQDQ, and qemu64 has neither.
use_test_build
compile all
set -- --suite evp
is_full_check || set -- known_answers frozen every_cipher digests macs_and_kdfs settings
pass=Westmere run_tests --wrapper 'qemu-x86_64 -cpu Westmere' --suite kernels
pass=Westmere run_tests --wrapper 'qemu-x86_64 -cpu Westmere' "$@"
run_tests --wrapper 'qemu-x86_64 -cpu qemu64' known_answers frozen
