# shellcheck shell=sh
# Short, seeded runs of the fuzzers: of the provider, and of the command's parsers.
tests/robustness/fuzz/run build-check/fuzz 30 -verbosity=0 -print_funcs=0
tests/command/fuzz/run build-check/fuzz-command 10 -verbosity=0 -print_funcs=0
