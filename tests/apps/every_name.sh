#!/bin/bash
# In one language, each name that Seine lists works or raises, and none ends the process.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

language=$1
need_language "$language"
need_legacy_names
seine_names digest >digests
seine_names cipher >ciphers

# glibc then checks the byte after each block that it frees. PHP's extensions bypass a preload.
checker=libc_malloc_debug.so.0
[[ $language != php ]] || checker=
MALLOC_CHECK_=3 LD_PRELOAD=$checker with_legacy_names \
    "$interpreter" "$SEINE_SOURCE/tests/apps/every_name/$language".* 0 1 8 16 24 33 128 4097 \
    <digests >results || fail "$language ended with status $? after: $(tail -n 1 results)"

# names KIND [OUTCOME]
names() {
    awk -v kind="$1" -v outcome="${2:-}" '$1 == kind && (!outcome || $NF == outcome) { print $2 }' results |
        LC_ALL=C sort -u
}

expect_equal "$(names digest)" "$(cat digests)" "the digests"
# These are longer than the 64 bytes that a plain final has room for.
expect_equal "$(names digest raises | xargs)" "skein-1024 skein-1024-1024 skein1024 skein1024-1024"
while read -r _ name hash; do
    expected=$(printf message | openssl dgst "-$name" -binary | to_hex)
    [[ $name != *-xof ]] || hash=${hash:0:${#expected}}
    expect_equal "$hash" "$expected" "$name"
done < <(grep '^digest' results | grep -v raises)

[[ $language != python ]] || exit 0
expect_equal "$(names cipher)" "$(cat ciphers)" "the ciphers"

# The 1024-bit Threefish ciphers need a longer key than these languages pass.
never_work='^threefish-1024-[a-z]'
expect_equal "$(names cipher works)" "$(grep -vE "$never_work" ciphers)" "the ciphers that work"
expect_equal "$(names cipher unreadable)" '' "what cannot be read back"
