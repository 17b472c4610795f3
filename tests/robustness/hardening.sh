#!/usr/bin/env bash
# The module exports one symbol, needs little, and has the linker's and compiler's protections.
# Arguments: "plain" or "instrumented", then any archive of x86-64 assembly objects.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

need readelf
[[ $1 == plain ]] || skip "a sanitizer or coverage adds symbols and libraries"
module=$OPENSSL_MODULES/seine.so
export LC_ALL=C

readelf -W --dyn-syms "$module" >symbols
readelf -W --dynamic "$module" >dynamic
readelf -W --segments "$module" >segments

exported=$(awk '$5 ~ /GLOBAL|WEAK/ && $(NF - 1) != "UND" && !/ UND / { print $NF }' symbols)
expect_equal "${exported%%@*}" OSSL_provider_init "exported symbols"
expect_equal "$(wc -l <<<"$exported")" 1 "number of exported symbols"

# On some targets the stack protector's value lives in the dynamic loader.
needed=$(sed -n 's/.*(NEEDED).*\[\(.*\)\.so.*/\1/p' dynamic | grep -v '^ld' | sort | xargs)
expect_equal "${needed% libcrypto}" libc "needed libraries" # libcrypto is for legacy-names

grep -q GNU_RELRO segments || fail "no RELRO segment"
grep -Eq 'BIND_NOW|Flags:.* NOW' dynamic || fail "symbols are bound lazily, so RELRO is partial"
grep -q __stack_chk_fail symbols || fail "no stack protector"
expect_equal "$(awk '$1 == "GNU_STACK" { print $7 $8 }' segments | tr -dc RWE)" RW "stack's flags"
! grep -q TEXTREL dynamic || fail "text relocations"
! grep -Eq '^ *LOAD .* RWE ' segments || fail "a segment is both writable and executable"

# The module never aborts, prints or exits.
! grep -Ew 'abort|_?exit|__assert_fail|(__)?v?f?printf(_chk)?|f?puts|perror' symbols ||
    fail "the module imports the functions above"

# One object without the note turns CET off for the whole module.
if (($# > 1)); then
    archive=$2
    objects=$(readelf -h "$archive" | grep -c '^File: ')
    expect_equal "$objects" "$(find "$SEINE_SOURCE/impl" -name '*.S' | wc -l)" "assembly objects"
    expect_equal "$(readelf -n "$archive" | grep -c 'x86 feature: IBT, SHSTK')" "$objects" \
        "assembly objects with the CET note"
fi
