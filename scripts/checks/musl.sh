# shellcheck shell=sh
# The tests on musl. It takes os/'s plain POSIX file, since macOS and FreeBSD cannot be run here.
. scripts/lib/systems.sh

can_cross_compile || skip "this needs Debian's musl for x86-64"
export SEINE_TEST_SLOWDOWN=10

configure_for musl -Dplain_posix=true
meson configure "$build" -Dplain_posix=true
compile all
# The kernels are the same machine code as on glibc.
is_full_check || set -- --no-suite kernels
run_tests --no-suite slow "$@"

# What a musl system gets by default.
meson configure "$build" -Dplain_posix=false
compile command/seine command/setup/seine-setup
! is_full_check || build_and_run_tests --suite command --suite setup
