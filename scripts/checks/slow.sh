# shellcheck shell=sh
# The slow tests: inputs past 4 GiB, the command's memory, `openssl speed`, and scripts/try on a fresh copy.
. scripts/lib/builds.sh

claim_folder build-test
scripts/test --timeout-multiplier 2 --suite slow
