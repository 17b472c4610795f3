# shellcheck shell=sh
# The tests under AddressSanitizer with UndefinedBehaviorSanitizer, and those that start threads
# under ThreadSanitizer.
. scripts/lib/builds.sh

export SEINE_TEST_SLOWDOWN=8 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1

configure sanitize-address -Db_sanitize=address,undefined -Doptimization=1 \
    -Dc_args=-fno-sanitize-recover=all
build_and_run_tests --suite kernels --suite evp --suite robustness --suite legacy-names --suite command

configure sanitize-thread -Db_sanitize=thread -Doptimization=1
build_and_run_tests --suite legacy-names
build_and_run_tests threads thread_failure memory_use digests prng \
    'command damage' 'command encrypt' 'command like_sha512sum'
! is_full_check || build_and_run_tests 'command files' 'command sectors' 'command rekey' \
    'command salvage' 'command recursive'
