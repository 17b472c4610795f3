#!/usr/bin/env bash
# The manual names every algorithm and no other, its links lead somewhere, and each of its `sh`
# blocks runs. Other tests cover the `shell` blocks, which install or build, and the recipes.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"

pattern='(TWOFISH|TWINE|THREEFISH|SKEIN)(-?[0-9{]|-MAC)[-0-9A-Z{},]*'

# Expands the braces in names such as TWINE-{80,128}-CTR.
names_in() {
    sed 's/\\-/-/g' | grep -oE "$pattern" | sed 's/[-,]*$//' | while read -r name; do
        eval "printf '%s\n' $name"
    done | sort -u
}

openssl list -cipher-algorithms -digest-algorithms -mac-algorithms -kdf-algorithms -random-generators |
    grep '@ seine' | tr -d '{}' | names_in >offered
(($(wc -l <offered) > 100)) || fail "openssl lists too few algorithms"
sed -n '/^## Algorithms/,/^## Cipher/p' "$SEINE_SOURCE/docs/reference.md" | names_in | diff offered -
sed -n '/^\.SH ALGORITHMS/,/^\.SH PARAM/p' "$SEINE_SOURCE/docs/man/provider-seine.7" | names_in | diff offered -

expect_no_dead_links "$SEINE_SOURCE"
oldest_meson=$(sed -n "s/.*meson_version: '>= \([0-9.]*\)'.*/\1/p" "$SEINE_SOURCE/meson.build")
for file in README.md debian/control; do
    grep -qE "meson (\(>= )?$oldest_meson\b" "$SEINE_SOURCE/$file" || fail "$file names another meson"
done

PATH=$SEINE_COMMANDS:$(dirname "$OPENSSL"):$PATH
ran=0
for page in "$SEINE_SOURCE/README.md" "$SEINE_SOURCE"/docs/*.md; do
    folder=$(mktemp -d page.XXXXXX)
    # Seine is active already, which is all that scripts/try would add.
    code_blocks sh <"$page" | sed 's|scripts/try ||g' >"$folder/commands"
    [[ -s $folder/commands ]] || continue
    ! grep -E 'sudo|seine-setup' "$folder/commands" || fail "$page would change the system"
    cp -r "$SEINE_SOURCE/conf" "$SEINE_SOURCE/README.md" "$folder"
    echo "running ${page##*/}"
    (cd "$folder" && bash -eu -o pipefail commands </dev/null) || fail "a command in $page failed"
    ran=$((ran + 1))
done
((ran >= 3)) || fail "too few pages have commands"
