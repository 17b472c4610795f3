# shellcheck shell=sh
# Formatting, clang-tidy on all C, shellcheck on every script, and ruff on any Python.
. scripts/lib/builds.sh

git ls-files -z '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run -Werror
git grep -lzE '^(#!.*(/| )(ba)?sh$|# shellcheck shell=)' -- ':!*.md' | xargs -0 shellcheck -x
if groff -man -ww -z man/*.[17] 2>&1 | grep .; then
    exit 1
fi

if [ -n "$(git ls-files '*.py')" ]; then
    [ -x build-check/python/bin/ruff ] || {
        /usr/bin/python3 -m venv build-check/python
        build-check/python/bin/pip install --quiet ruff
    }
    git ls-files -z '*.py' | xargs -0 build-check/python/bin/ruff check --no-cache
fi

# The folder is only configured, for its compile commands. Unrolling would change no finding.
CC=clang CXX=clang++ configure lint -Dbench=true -Dfuzzer=true -Db_lundef=false
arm_only='/(neon|pmull)\.c$'
git ls-files '*.c' '*.cpp' | grep -vE "$arm_only" |
    xargs -P "$(nproc)" -n 1 clang-tidy --quiet -p "$build" 2>"$build/log" || {
    cat "$build/log"
    exit 1
}
for file in $(git ls-files '*.c' | grep -E "$arm_only"); do
    clang-tidy --quiet "$file" -- -I. --target=aarch64-linux-gnu -march=armv8-a+crypto 2>/dev/null
done
