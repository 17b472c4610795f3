# shellcheck shell=sh
# A short, seeded run of the fuzzer.
tests/robustness/fuzz/run build-check/fuzz 30 -verbosity=0 -print_funcs=0
