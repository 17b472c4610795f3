# shellcheck shell=sh
# The tests under AddressSanitizer with UndefinedBehaviorSanitizer, and those that start threads
# under ThreadSanitizer.
. scripts/lib/builds.sh

export SEINE_TEST_SLOWDOWN=8 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1

use_address_sanitizer_build
# Other people's answers take long here, and the check `tests` has compared them.
is_full_check || set -- --no-suite peers
build_and_run_tests --suite kernels --suite evp --suite robustness --suite legacy-names \
    --suite library --suite command "$@"
compile command/setup/seine-setup

# That program starts the system's openssl, which can load only a module without a sanitizer. It
# frees nothing, and a finding must not end it with the status of a refusal.
instrumented="env SEINE_SETUP=$build/command/setup/seine-setup ASAN_OPTIONS=detect_leaks=0:abort_on_error=1"
use_test_build
pass=sanitize-address build_and_run_tests --suite setup \
    --wrapper "$instrumented UBSAN_OPTIONS=$UBSAN_OPTIONS:abort_on_error=1"

use_thread_sanitizer_build
build_and_run_tests --suite legacy-names
build_and_run_tests threads thread_failure memory_use digests prng \
    'command damage' 'command encrypt' 'command like_sha512sum'
! is_full_check || build_and_run_tests 'command files' 'command sectors' 'command rekey' \
    'command salvage' 'command recursive'
