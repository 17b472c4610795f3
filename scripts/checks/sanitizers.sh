# shellcheck shell=sh
# The tests under AddressSanitizer with UndefinedBehaviorSanitizer, and under ThreadSanitizer.
. scripts/lib/builds.sh

export SEINE_TEST_SLOWDOWN=8 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1

for sanitizer in address,undefined thread; do
    configure "sanitize-${sanitizer%,*}" -Db_sanitize=$sanitizer -Doptimization=1
    compile all
    run_tests --suite kernels --suite evp --suite robustness --suite legacy-names --suite command \
        --timeout-multiplier 4
done
