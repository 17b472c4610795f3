# shellcheck shell=sh
# The tests under AddressSanitizer with UndefinedBehaviorSanitizer, and those that start threads
# under ThreadSanitizer.
. scripts/lib/builds.sh

export SEINE_TEST_SLOWDOWN=8 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1

use_address_sanitizer_build
build_and_run_tests --suite kernels --suite evp --suite robustness --suite legacy-names --suite command

use_thread_sanitizer_build
build_and_run_tests --suite legacy-names
build_and_run_tests threads thread_failure memory_use digests prng \
    'command damage' 'command encrypt' 'command like_sha512sum'
! is_full_check || build_and_run_tests 'command files' 'command sectors' 'command rekey' \
    'command salvage' 'command recursive'
