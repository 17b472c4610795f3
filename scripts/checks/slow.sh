# shellcheck shell=sh
# The slow tests: inputs past 4 GiB, the command's memory, `openssl speed`, and scripts/try on a fresh copy.

scripts/test --suite slow
