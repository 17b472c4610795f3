# shellcheck shell=sh
# The tests against conda-forge's OpenSSL 3.5 and 4.0.
. scripts/lib/builds.sh

command -v micromamba >/dev/null || skip "micromamba is not installed"
export SEINE_TEST_SLOWDOWN=4

for version in 3.5 4.0; do
    prefix=$PWD/build-check/openssl-$version
    [ -x "$prefix/bin/openssl" ] ||
        micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "openssl=$version"
    configure "on-$version" "-Dpkg_config_path=$prefix/lib/pkgconfig"
    compile all
    "$prefix/bin/openssl" version | grep "^OpenSSL $version"
    run_tests --no-suite kernels --no-suite slow
done
