# shellcheck shell=sh
# Formatting, clang-tidy on all C, shellcheck on every script, and that what differs between
# systems stays in os/. scripts/test has Python's linters.
. scripts/lib/systems.sh

# expect_nothing COMPLAINT <FINDINGS
expect_nothing() {
    ! grep . || { say "$1" && return 1; }
}

search_portable_code() {
    git grep -nE "$1" -- 'provider/*.[ch]' 'command/*.[ch]' ':!command/setup'
}

iso_c='assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|stdalign|stdarg'
iso_c="$iso_c|stdatomic|stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|tgmath|threads|time|uchar|wchar|wctype"
own='"((command|impl|library|provider)/[a-z0-9_/]+|os/[a-z_]+|seine)\.(h|def)"|<seine\.h>|TABLE$'
search_portable_code '^\s*#\s*(include|import)' |
    grep -vE "#include (<($iso_c|getopt|openssl/[a-z0-9_]+)\.h>|$own)" |
    expect_nothing "provider/ and command/ may include only ISO C's, OpenSSL's and <getopt.h>"

systems='_WIN(32|64)|_MSC_VER|__(MINGW|CYGWIN|APPLE|MACH|ELF|[A-Za-z]+BSD|DragonFly|linux|gnu_linux|unix|sun|GLIBC'
systems="$systems|ANDROID|has_include)[A-Z0-9_]*|_(POSIX|XOPEN|GNU|DARWIN)_[A-Z_]+|OPENSSL_SYS_[A-Z0-9_]+"
search_portable_code "\\b($systems)\\b" | expect_nothing "only os/ may ask which system this is"

git ls-files -z '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run -Werror
git grep -lzE '^(#!.*(/| )(ba)?sh$|# shellcheck shell=)' -- ':!*.md' | xargs -0 shellcheck -x
groff -man -ww -z docs/man/*.[17] 2>&1 | expect_nothing "groff warns of the manual pages"

# The analyzer's usual budget for a function would double the time, so only a full check has it.
is_full_check && steps=225000 || steps=30000

# tidy ARGUMENT... <FILES
tidy() {
    xargs -r -P "$(nproc)" -I {} clang-tidy --quiet --extra-arg=-Xclang --extra-arg=-analyzer-config \
        --extra-arg=-Xclang "--extra-arg=max-nodes=$steps" {} "$@" 2>"$build/log" ||
        { grep -v " generated\.$" "$build/log"; return 1; }
}

# The folder is only configured, for its compile commands. A file that this build leaves out, such
# as the plain POSIX one, gets those of its neighbours.
CC=clang CXX=clang++ configure lint -Dbench=true -Dfuzzer=true -Db_lundef=false
arm='/(neon|pmull)\.c$' windows='(^|/)windows[/.]'
git ls-files '*.c' '*.cpp' | grep -vE "$arm|$windows" | tidy -p "$build"
git ls-files '*.c' | grep -E "$arm" | tidy -- -I. --target=aarch64-linux-gnu -march=armv8-a+crypto

can_cross_compile || skip "clang-tidy needs Debian's MinGW for the Windows files"
description=$(cross_file windows-clang)
configure lint-windows --cross-file "$description"
git ls-files '*.c' | grep -E "$windows" | tidy -p "$build"
