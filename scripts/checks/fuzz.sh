# shellcheck shell=sh
# Short, seeded runs of the fuzzers: of the provider, and of the command's parsers.
. scripts/lib/builds.sh

is_full_check && seconds=45 || seconds=15
tests/robustness/fuzz/run build-check/fuzz "$seconds" -verbosity=0 -print_funcs=0
tests/command/fuzz/run build-check/fuzz-command $((seconds / 3)) -verbosity=0 -print_funcs=0
