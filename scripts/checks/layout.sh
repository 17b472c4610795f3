# shellcheck shell=sh
# Who may include whom, circles among the product's files, and that only os/ asks which system this
# is. This is the part of the check `lint` that needs no build.
. scripts/lib/builds.sh

layout=$PWD/scripts/lib/layout.py
planted=$(mktemp -d)
trap 'rm -rf "$planted"' EXIT

# expect_finding FINDING [FILE TEXT]...: a project of these files must fail, for that reason alone.
expect_finding() (
    finding=$1
    cd "$(mktemp -dp "$planted")" || exit
    while shift && [ $# -gt 0 ]; do
        mkdir -p "$(dirname "$1")"
        printf '%b\n' "$2" >"$1"
        shift
    done
    # shellcheck disable=SC2046 # a list of names
    if found=$(python3 "$layout" $(find . -type f | cut -c 3- | sort)) || [ "$found" != "$finding" ]; then
        say "the control expected '$finding', but got '$found'"
        exit 1
    fi
)

# expect_forbidden FILE HEADER [SPELLING]
expect_forbidden() {
    expect_finding "$1 may not include $2" "$1" "#include ${3:-\"$2\"}" "$2" ''
}

expect_forbidden impl/a.c os/thread.h
expect_forbidden os/posix/a.c impl/bytes.h
expect_forbidden provider/a.c os/file.h
expect_forbidden library/a.c provider/provider.h
expect_forbidden library/entry.c impl/plans.h
expect_forbidden command/a.c impl/bytes.h '"../impl/bytes.h"'
expect_forbidden command/a.c command/setup/block.h
expect_forbidden command/setup/a.c provider/settings.h
expect_forbidden python/native/a.c impl/bytes.h '<impl/bytes.h>'
expect_finding 'impl/a.c may not include <openssl/evp.h>' impl/a.c '#include <openssl/evp.h>'
expect_finding 'command/a.c may not include <unistd.h>' command/a.c '#  include <unistd.h>'
expect_finding 'a circle of includes: os/a -> os/b -> os/c -> os/a' \
    os/a.h '' os/a.c '#include "os/b.h"' os/b.h '#include "os/c.h"' os/c.h '' os/c.c '#include "os/a.h"'
expect_finding 'a circle of calls: os/a -> os/b -> os/a' os/both.h 'void a(void);\nvoid b(void);' \
    os/a.c '#include "os/both.h"\nvoid a(void)\n{\n    b();\n}' \
    os/b.c '#include "os/both.h"\nvoid b(void)\n{\n    a();\n}'

git ls-files -z '*.[chS]' '*.def' '*.inc' | xargs -0 python3 "$layout"

systems='_WIN(32|64)|_MSC_VER|__(MINGW|CYGWIN|APPLE|MACH|ELF|[A-Za-z]+BSD|DragonFly|linux|gnu_linux|unix|sun|GLIBC'
systems="$systems|ANDROID|has_include)[A-Z0-9_]*|_(POSIX|XOPEN|GNU|DARWIN)_[A-Z_]+|OPENSSL_SYS_[A-Z0-9_]+"
git grep -nE "\\b($systems)\\b" -- 'provider/*.[ch]' 'library/*.[ch]' 'command/*.[ch]' 'python/*.[ch]' |
    expect_nothing "only os/ may ask which system this is"
