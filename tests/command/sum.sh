#!/usr/bin/env bash
# What skeinsum has beyond sha512sum: its algorithms, and other programs' manifests.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample 100000 >a
echo b >'b c'

digest_of() {
    skeinsum "$@" | cut -d' ' -f1
}

# mac STATE KEY_HEX BYTES [OPTION...] <FILE
mac() {
    openssl mac -macopt "hexkey:$2" -macopt "size:$3" "${@:4}" -binary "SKEIN-$1-MAC" | to_hex
}

# The Skein paper's message of one byte.
expect_equal "$(from_hex ff | digest_of -a skein256)" \
    0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2

seine list | sed -n '/^Digests/,/^$/s/^  \([^ ]*\) *\([0-9][0-9]*\)$/\1 \2/p' >digests
(($(wc -l <digests) >= 15)) || fail "too few digests"
while read -r name bytes; do
    ((bytes > 64)) && length=(-xoflen "$bytes") || length=()
    openssl dgst "-$name" "${length[@]}" -r a >expected
    skeinsum -b -a "$name" a | cmp - expected
    skeinsum -c --strict --quiet -a "$name" expected
    { openssl dgst "-$name" "${length[@]}" a 'b c' && skeinsum --tag -a "$name" a; } >>tagged
done <digests
expect_equal "$(skeinsum -c --strict tagged | grep -c ': OK$')" "$(wc -l <tagged)"

expect_equal "$(seine sum a)" "$(skeinsum -a Skein512-512 a)"
expect_equal "$(digest_of -l 8 a)" "$(mac 512 '' 1 <a)"
expect_equal "$(digest_of -l 65536 -a skein1024 a)" "$(mac 1024 '' 8192 <a)"
expect_equal "$(digest_of --custom 'my app' a)" "$(mac 512 '' 64 -macopt 'custom:my app' <a)"
expect_equal "$(digest_of --key-file key -a skein-256-160 a)" "$(mac 256 "$(to_hex <key)" 20 <a)"
expect_equal "$(digest_of --key-file key --tree a)" \
    "$(mac 512 "$(to_hex <key)" 64 -macopt tree-leaf:6 -macopt tree-fanout:1 -macopt tree-height:2 <a)"
for pair in Skein256:-askein256 Skein512:-l512 Skein1024:-askein1024 SKEIN-512-256:-l256 \
    SKEIN-512-200:-l200 SKEIN-512-512-TREE:--tree SKEIN-512-256-TREE:-askein-512-256-tree; do
    expect_equal "$(digest_of --tag "${pair#*:}" a)" "${pair%:*}" "the tag"
done

# Large files take other paths, alone, among others, and from a pipe.
sample 20000001 >large
for name in skein-512-512-tree skein512; do
    expected=$(openssl dgst -$name -binary large | to_hex)
    for threads in 1 2 9; do
        options=(-a "$name" --threads "$threads")
        expect_equal "$(digest_of "${options[@]}" large)" "$expected"
        expect_equal "$(digest_of "${options[@]}" a large a | sed -n 2p)" "$expected"
        expect_equal "$(digest_of "${options[@]}" < <(cat large))" "$expected"
    done
done

# More files than there are slots, behind one that takes long.
mkdir many
head -c 700000 large | split -b 1000 - many/
openssl dgst -skein512 -r large many/* >expected
skeinsum -b --threads 5 large many/* -o SUMS
cmp SUMS expected
skeinsum -c --threads 5 SUMS | cmp - <(printf '%s: OK\n' large many/*)

both_pass() {
    expect_equal "$(skeinsum -c "$@")" $'a: OK\nb c: OK'
}
skeinsum a 'b c' >gnu
skeinsum --tag a 'b c' >bsd
for manifest in gnu bsd; do
    for edit in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/^/\xef\xbb\xbf/' 's/[0-9a-f]{128}/\U&/' 's/^/ \t\r\n/' \
        's/^/# a note\r\n/' '1s/^/\xef\xbb\xbf# a note\n/' 's/Skein/SKEIN/' 's/Skein512/skein-512-512/'; do
        sed -E "$edit" $manifest | both_pass
    done
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        iconv -t $encoding $manifest >saved
        expect_exit 1 'saved: the manifest is in UTF-16' skeinsum -c saved
    done
done
sed 's/  / /' gnu | both_pass
sed '2s/  / /' gnu | both_pass
skeinsum -l 200 a 'b c' | both_pass
skeinsum -l 65536 --tag a 'b c' | both_pass
skeinsum --tree a 'b c' | both_pass --tree
skeinsum --custom x a 'b c' | both_pass --custom x
skeinsum --key-file key -l 64 a 'b c' | both_pass --key-file key -l 64
skeinsum -a skein1024 a 'b c' | expect_failure 'name the algorithm with -a' skeinsum -c
skeinsum --key-file key a | expect_failure 'did NOT match' skeinsum -c --key-file pw

# The advice on a manifest that fails as a whole leaves out what the options rule out.
advice_on() {
    expect_failure 'no checksum matched' skeinsum -c "$@"
    tail -n 1 failure.err | grep -oE -- '--(tree|key-file)|check the key|sha512sum' | xargs
}
expect_equal "$(skeinsum --tree a | advice_on)" '--tree --key-file sha512sum'
expect_equal "$(sha512sum a | advice_on -a skein512)" --key-file
expect_equal "$(skeinsum --tag --key-file key a | advice_on)" --key-file
expect_equal "$(skeinsum --tag --key-file key a | advice_on --key-file pw)" 'check the key'
b2sum --tag a | expect_exit 1 'these are BLAKE2b checksums' skeinsum -c
openssl dgst -sha3-256 a | expect_exit 1 'these are SHA3-256 checksums' skeinsum -c
skeinsum -b many/aa | tr / \\ | sed 's/$/\r/' >from-windows
expect_failure 'as Windows writes them' skeinsum -c from-windows
cat gnu from-windows | expect_exit 0 'as Windows writes them' skeinsum -c --ignore-missing
tr '\n' '\r' <gnu | expect_failure 'end in CR alone' skeinsum -c
sed 's/$/ /' gnu | expect_failure 'end in spaces' skeinsum -c
expect_equal "$(skeinsum -l 0 -a skein-512-256 a)" "$(skeinsum -l 256 a)"

# A line that cannot be used leaves its file unchecked, whatever else is passed over.
for edit in 's/^./x/' 's/^.//' 's/^(.{61})/\1 /' 's/^(.{9})/\1\x00/' 's/ .*//' 's/^/\x00/'; do
    for option in --strict --skip-foreign --ignore-missing ''; do
        sed -E "2$edit" gnu | expect_failure "input': 2: improperly formatted" skeinsum -c $option
        ! grep -q skip-foreign failure.err || fail "a damaged line was called foreign"
    done
done
for edit in 's/.$//' 's/\)//' 's/512/513/' 's/Skein/&x/'; do
    sed -E "1$edit" bsd | expect_failure "input': 1: improperly formatted" skeinsum -c --skip-foreign
done
{
    printf '%s\n' '-----BEGIN PGP SIGNED MESSAGE-----' 'Hash: SHA512' '' 'Skein checksums of the release'
    cat gnu && sha256sum --tag a
    printf '%s\n' '-----BEGIN PGP SIGNATURE-----' '' "$(head -c 144 a | base64 -w 64)" =AbCd
} >signed
expect_failure 'add --skip-foreign' skeinsum -c signed
expect_failure 'signed: 7: improperly formatted' skeinsum -c --skip-foreign --strict signed
expect_equal "$(skeinsum -c --skip-foreign signed 2>&1)" $'a: OK\nb c: OK'
sed 1,7d signed | expect_exit 1 'no properly formatted' skeinsum -c --skip-foreign
expect_failure 'meaningful only when verifying' skeinsum --skip-foreign a
seq 50 | cat gnu - >long
expect_equal "$({ skeinsum -c long || skeinsum -c -w long || :; } 2>&1 | grep -c 'checksum line')" $((20 + 50))

improper() {
    expect_exit 1 'no properly formatted' skeinsum -c "$@"
}
skeinsum -l 120 a | improper
skeinsum -l 120 --tag a | improper
skeinsum -l 256 a | improper -l 512
skeinsum -l 256 --key-file key a | improper --key-file key
skeinsum -l 8 --tag --key-file key a | improper --key-file key
skeinsum -a skein-1024-512 --tag --key-file key a | improper --key-file key
skeinsum --tree --tag --key-file key a | improper --key-file key
skeinsum -l 384 a | improper --tree
sha512sum --tag a | improper
sed 's/$/\x00more/' gnu | improper
{ head -c 130 gnu && head -c 3000000 /dev/zero | tr '\0' x; } | improper
skeinsum -l 64 a | expect_exit 1 'under 128 bits needs -l' skeinsum -c
skeinsum -a skein256 --key-file key a | expect_exit 1 'with -a and -l' skeinsum -c --key-file key

expect_failure 'did you mean SKEIN-512-256?' skeinsum -a skien-512-256
expect_failure 'no digest sha256' skeinsum -a sha256
expect_failure 'no fixed size' skeinsum -a skein-512-xof
expect_failure 'does not apply to a tree' skeinsum --tree -l 256
expect_failure 'multiple of 8' skeinsum -l 12
expect_failure 'from 8 to 65536' skeinsum -l 65544
expect_failure 'is empty' skeinsum --key-file /dev/null a
