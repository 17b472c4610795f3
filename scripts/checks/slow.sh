# shellcheck shell=sh
# The slow tests: inputs past 4 GiB, `openssl speed`, and scripts/try on a fresh copy.

scripts/test --suite slow
