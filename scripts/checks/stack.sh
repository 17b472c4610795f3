# shellcheck shell=sh
# No secret stays on the stack, and no call needs too much of it, under distributions' flags.
. scripts/lib/builds.sh

check_stack() {
    configure "$@"
    compile provider/seine.so tests/robustness/wiped_stack tests/robustness/wiped_worker \
        tests/robustness/stack_budget tests/kernels/stack_depth
    run_tests wiped_stack wiped_worker stack_budget
    for level in portable ssse3 avx2 avx512 neon; do
        "$build/tests/kernels/stack_depth" $level >"$build/log" 2>&1 || [ $? -eq 77 ] || {
            cat "$build/log"
            exit 1
        }
    done
}

# Fedora's and Ubuntu's. The packaging check has Debian's.
check_stack stack-frame-pointers "-Dc_args=-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer \
-fstack-clash-protection -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3"
is_full_check || exit 0
check_stack stack-protector-all --optimization=3 -Dc_args=-fstack-protector-all
check_stack stack-plain --buildtype=plain
