# shellcheck shell=sh
# The tests on OpenSSL 3.0.2 to 4.0, and in a full check on 4.1, which is built from source.
# As for users, one build serves several releases.
. scripts/lib/builds.sh
. scripts/lib/openssl.sh

command -v micromamba >/dev/null || skip "micromamba is not installed"
export SEINE_TEST_SLOWDOWN=4

versions=$PWD/build-check
for version in 3.0.2 3.0.13 3.5 4.0; do
    [ -x "$versions/openssl-$version/bin/openssl" ] ||
        install_openssl_from_conda $version "$versions/openssl-$version"
done

# This folder has the depth and the flags of build-test, so that ccache has its kernels already.
build=$PWD/build-other-openssl

# build_for VERSION [OPTION...]: the build knows OpenSSL only by the link $host, which test_on
# points at another release.
build_for() {
    host=$versions/host-of-$1
    ln -sfn "openssl-$1" "$host"
    mkdir -p "$host.pc"
    for library in libcrypto libssl; do
        sed "s|^prefix=.*|prefix=$host|" "$host/lib/pkgconfig/$library.pc" >"$host.pc/$library.pc"
    done
    shift
    configure_build "-Dpkg_config_path=$host.pc"
    meson configure "$build" --clearcache "-Dpkg_config_path=$host.pc" -Dlegacy_names=true "$@"
    compile all
    # This stands in for -Werror, which build-test lacks.
    grep ': warning: .*\[-W' "$build/log" | expect_nothing "the compiler warns"
}

# test_on VERSION OPTION...: Debian's programs get that library too, if it has their major version.
test_on() {
    version=$1
    shift
    ln -sfn "openssl-$version" "$host"
    "$host/bin/openssl" version | grep "Library: OpenSSL $version"
    ldd "$build/tests/evp/known_answers" | grep -qF "/${host##*/}/lib/libcrypto"
    (
        export LD_LIBRARY_PATH="$host/lib"
        pass=$version run_tests --no-suite kernels --no-suite slow "$@"
    ) || failed="$failed $version"
}

# What depends on the release. Other people's answers do not, and the command asks little of
# OpenSSL, which these tests reach.
test_thoroughly_on() {
    test_on "$1" --no-suite robustness --no-suite command --no-suite peers --no-suite setup
    test_on "$1" advertised_sizes cipher_sweep 'command encrypt' 'command secrets' 'command sum'
    ! is_full_check || test_on "$1" skein_sweep
}

# The oldest and the newest get the most. legacy-names leans on what may change in any release.
failed=
build_for 3.0.2
test_thoroughly_on 3.0.2
test_on 3.0.2 setup-includes setup-truth
test_on 3.0.13 --suite legacy-names --suite rules
test_on 3.5 --suite legacy-names --suite rules
if is_full_check; then
    test_on 3.0.2 --suite command --suite setup
    test_on 3.0.13 --suite evp --suite apps
    build_for 3.5
    test_on 3.5 --suite evp --suite apps --suite setup
fi

build_for 4.0
test_thoroughly_on 4.0
test_on 4.0 --suite setup
test_on 4.0 allocation_failure reloading threads wiped_heap
if is_full_check; then
    [ -x "$versions/openssl-4.1/bin/openssl" ] ||
        install_openssl_from_crate 400.1.0 "$versions/openssl-4.1"
    test_on 4.1
fi

# Without legacy-names, one file serves every release.
build_for 4.0 -Dlegacy_names=false
test_on 4.0 --suite legacy-names

[ -z "$failed" ] || say "tests failed on OpenSSL$failed"
[ -z "$failed" ]
