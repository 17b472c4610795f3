#!/bin/bash
# Files and manifests move between Windows and Linux, in both directions.
# shellcheck source=tests/windows/lib.sh
. "$SEINE_SOURCE/tests/windows/lib.sh"

for file in "$data"/*.seine; do
    length=${file##*_}
    [[ $file == *_key_* ]] && secret=(--key-file key) || secret=(--password-file pw)
    seine decrypt "${secret[@]}" "$file" | cmp - <(sample "${length%.seine}") || fail "$file"
done

# Pipes and redirected files are binary, whether Linux or Windows makes them.
# shellcheck disable=SC2002 # a pipe is the point
cat text | seine encrypt --key-file key --cipher threefish | cat >piped
expect_text piped text
on_linux encrypt --key-file key -o sealed text
helper pipe "$seine_exe decrypt --key-file key" "$seine_exe encrypt --key-file key" <sealed >again
expect_text again text

# A password is the same bytes from a variable, from Notepad's file, and on Linux.
echo "$foreign" >foreign
printf '\xef\xbb\xbf%s\r\n' "$foreign" >notepad
PASSWORD=$foreign seine encrypt --password-env PASSWORD --cost 10 -o by-variable text
expect_text by-variable text --password-file foreign
seine decrypt --password-file notepad by-variable | cmp - text
expect_exit 2 "not set" seine decrypt --password-env PASSWORD by-variable

seine keygen -o fresh
expect_equal "$(size_of fresh)" 32 "a key's size"
expect_exit 2 "never replaces" seine keygen -o fresh
cp sealed rekeyed
seine rekey --key-file key --new-key-file fresh rekeyed
expect_text rekeyed text --key-file fresh

seine decrypt --key-file key --skip 127K --length 2000 sealed | cmp - <(part text 130048 2000)
flipped sealed $((HEADER + CHUNK + 5)) >damaged
expect_failure 65536 seine decrypt --key-file key --salvage -o salvaged damaged
cmp salvaged <(head -c $TEXT text && head -c $TEXT /dev/zero && tail -c +$((2 * TEXT + 1)) text)

# Positions past 4 GiB, in a file with a hole.
truncate -s 5G large
head -c 4096 text >>large
raw=(raw encrypt twofish-256-ctr --key-file key --iv "$(counting_hex 0 16)" --skip 5G large)
seine "${raw[@]}" | cmp - <(on_linux "${raw[@]}")
expect_equal "$(seine "${raw[@]}" --length 4K | wc -c)" 4096 "the length after 5 GiB"

# What the > of Windows PowerShell writes, and that of PowerShell before 7.4.
{ printf '\xff\xfe' && sed 's/$/\r/' sealed | iconv -f CP437 -t UTF-16LE; } >utf16
expect_exit 1 PowerShell seine decrypt --key-file key utf16
sed 's/$/\r/' sealed | iconv -f CP437 -t UTF-8 >utf8
expect_exit 1 PowerShell seine decrypt --key-file key utf8

mkdir -p "tree/$foreign" tree/b
cp text "tree/$foreign/$foreign"
touch tree/{B.txt,a.txt,b/c,b.txt}
on_linux sum --recursive tree >linux.sums
skeinsum --recursive tree\\ | cmp - linux.sums
expect_equal "$(skeinsum 'tree\b\c')" "$(on_linux sum tree/b/c)" "a name with backslashes"
skeinsum --check linux.sums | cmp - <(on_linux sum --check linux.sums)
sed 's/$/\r/' linux.sums | skeinsum --check --strict --quiet
{ printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE linux.sums; } >utf16.sums
expect_exit 1 PowerShell skeinsum --check utf16.sums
echo >>tree/b/c
expect_failure "1 computed checksum did NOT match" skeinsum --check linux.sums
expect_no_leftovers
