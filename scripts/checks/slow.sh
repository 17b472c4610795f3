# shellcheck shell=sh
# The slow tests: the command's memory, and scripts/try on a fresh copy. A full check adds those
# that are marked rare: OpenSSL's inputs past 4 GiB, and `openssl speed`.
. scripts/lib/builds.sh

use_test_build
is_full_check || set -- --no-suite rare
build_and_run_tests --suite slow "$@"
