# shellcheck shell=sh
# The layout, formatting, clang-tidy on all C, and shellcheck on every script. scripts/test has
# Python's linters.
. scripts/lib/systems.sh

sh -eu scripts/checks/layout.sh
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
arm='/(neon|pmull|dit)\.c$' windows='(^|/)windows[/.]'
git ls-files '*.c' '*.cpp' | grep -vE "$arm|$windows" | tidy -p "$build"
git ls-files '*.c' | grep -E "$arm" | tidy -- -I. --target=aarch64-linux-gnu -march=armv8-a+crypto \
    -D_GNU_SOURCE -Ilibrary/include -idirafter "/usr/include/$(cc -print-multiarch)"

can_cross_compile || skip "clang-tidy needs Debian's MinGW for the Windows files"
description=$(cross_file windows-clang)
configure lint-windows --cross-file "$description"
git ls-files '*.c' | grep -E "$windows" | tidy -p "$build"
