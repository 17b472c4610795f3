#!/usr/bin/env bash
# No name in libseine.a can clash with a program's.
# Arguments: the archive, that of its parts, and what library/private/prefix.py reads.
archive=$(realpath "$1") parts=$(realpath "$2")
shift 2
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

need nm
export LC_ALL=C
# Names that begin with two underscores are the compiler's own.
global_names() {
    nm --extern-only --defined-only "$1" | awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort -u
}
expect_equal "$(global_names "$archive")" seine_provider_init "global symbols"

# Windows and macOS get a prefix instead, which must reach every name.
"$SEINE_SOURCE/library/private/prefix.py" "$@" | cut -d ' ' -f 2 | sort >renamed
expect_equal "$(global_names "$parts" | comm -23 - renamed)" seine_provider_init "names left as they are"
