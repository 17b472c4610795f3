# shellcheck shell=sh
# The tests on a build by clang, and one short run of the benchmark.
. scripts/lib/builds.sh

CC=clang CXX=clang++ configure clang -Dbench=true
compile all
run_tests --suite kernels --suite evp --suite robustness
# It stops if a peer's output differs from Seine's. No figure is judged.
OPENSSL_MODULES=$build/provider "$build/bench/seine-bench" --chart "$build/chart.svg" CTR
