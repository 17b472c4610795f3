# shellcheck shell=sh
# Windows under Wine: the tests, and the module in programs that Microsoft's compiler built.
. scripts/lib/systems.sh

can_cross_compile || skip "this needs Debian's MinGW and Wine for x86-64"
command -v micromamba >/dev/null || skip "micromamba is not installed"
export SEINE_TEST_SLOWDOWN=10

dlls_of() {
    x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p' | LC_ALL=C sort | xargs
}

# expect_output TEXT COMMAND...
expect_output() {
    expected=$1
    shift
    # Python needs pipes for its standard streams under Wine.
    output=$(: | "$@" 2>&1 | tr -d '\r')
    [ "$output" = "$expected" ] || { say "expected '$expected' from $*, but got: $output" && return 1; }
}

encrypt_zeros() {
    zeros=$(printf '%032d' 0)
    head -c 16 /dev/zero |
        on_windows "$1" openssl.exe enc -twofish-256-cbc -nopad -K "$zeros$zeros" -iv "$zeros" |
        od -An -tx1 | tr -d ' '
}

# try_module FOLDER PROGRAMS...: as docs/windows.md turns it on. The answers are the designers'.
try_module() (
    export OPENSSL_MODULES="$1" OPENSSL_CONF="$PWD/conf/seine.cnf"
    shift
    empty=c8877087da56e072870daa843f176e9453115929094c3a40c463a196c29bf7ba
    for programs in "$@"; do
        if [ "$programs" = python ]; then
            expect_output $empty on_windows python python.exe -c \
                'import hashlib; print(hashlib.new("SKEIN-256-256").hexdigest())'
        else
            expect_output "$empty *stdin" on_windows "$programs" openssl.exe dgst -skein-256-256 -r
            expect_output 57ff739d4dc92c1bd7fc01700cc8216f encrypt_zeros "$programs"
        fi
    done
)

# The commands' tests exchange files with Linux's.
use_test_build
compile command/seine
export SEINE_NATIVE="$build/command/seine"

configure_for windows-gcc
compile all
run_tests --no-suite slow --no-suite evp
test_answers prng
expect_output 'ADVAPI32.dll KERNEL32.dll libcrypto-3-x64.dll msvcrt.dll' dlls_of "$build/provider/seine.dll"
expect_output 'ADVAPI32.dll KERNEL32.dll msvcrt.dll' dlls_of "$build/tests/linking/seine.dll"
try_module "$build/provider" openssl-3.5
try_module "$build/tests/linking" openssl-3.5 openssl-4.0 python

# What a compiler can change: the calls into the assembly, and what stays on the stack.
configure_for windows-clang
compile command/seine.exe provider/seine.dll
if is_full_check; then
    build_and_run_tests
else
    build_and_run_tests 'stack_depth avx2' known_answers stack_budget wiped_stack wiped_worker
fi
try_module "$build/provider" openssl-3.5
