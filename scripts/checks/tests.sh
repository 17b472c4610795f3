# shellcheck shell=sh
# scripts/test, with the programs whose tests it skips unless they are installed.
. scripts/lib/builds.sh

programs=$PWD/build-check/programs
PATH=$programs/usr/bin:$programs/usr/sbin:$PATH
use_test_build
[ $# -gt 0 ] || set -- --no-suite slow
scripts/test --timeout-multiplier 5 "$@"
list_skips
