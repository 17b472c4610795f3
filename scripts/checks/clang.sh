# shellcheck shell=sh
# The tests on a build by clang with link-time optimization, and one short run of the benchmark.
. scripts/lib/builds.sh

use_clang_build
compile all
run_tests --suite kernels --suite robustness --suite linking --no-suite sweeps
test_answers
run_tests 'command encrypt' 'legacy-names linked into the program'
# A build that cannot make names local falls back on a prefix, and has no test of this.
[ "$(nm --extern-only --defined-only "$build/library/libseine.a" | awk 'NF == 3 { print $3 }')" = seine_provider_init ]
# It stops if a peer's output differs from Seine's. No figure is judged.
OPENSSL_MODULES=$build/provider "$build/bench/seine-bench" --chart "$build/chart.svg" CTR
