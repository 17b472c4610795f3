# shellcheck shell=sh
# The tests on musl. It takes os/'s plain POSIX file, since macOS and FreeBSD cannot be run here.
. scripts/lib/systems.sh

can_cross_compile || skip "this needs Debian's musl for x86-64"
export SEINE_TEST_SLOWDOWN=10

configure_for musl -Dplain_posix=true
meson configure "$build" -Dplain_posix=true
compile all
if is_full_check; then
    run_tests --no-suite slow
else
    # These depend on the C library. The others test the kernels, or OpenSSL's use of Seine.
    run_tests --suite command --suite legacy-names --suite library --suite linking \
        --suite robustness --no-suite sweeps
    run_tests setup-arguments setup-files setup-full_disk setup-includes setup-interruptions
    test_answers prng
fi

# What a musl system gets by default.
meson configure "$build" -Dplain_posix=false
compile command/seine command/setup/seine-setup
! is_full_check || build_and_run_tests --suite command --suite setup
