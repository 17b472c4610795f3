#!/usr/bin/env bash
# Whatever happens to `rekey`, the old file or the new one is there, whole.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

seine keygen -o new.key
echo another >new.pw
keys=(--key-file key --new-key-file new.key)

cipher_and_cost() {
    part "$1" 8 2 | to_hex
}

for size in 0 1 $TEXT $((4 * TEXT)) $((20 * TEXT + 1)); do
    sample "$size" >plain
    seine encrypt --key-file key plain -o original --force
    cp original file
    seine rekey "${keys[@]}" --threads 3 file
    seine decrypt --key-file new.key file | cmp - plain
    [[ $(part file 16 32 | to_hex) != $(part original 16 32 | to_hex) ]] || fail "the salt stayed"
done
expect_exit 1 'wrong key' seine decrypt --key-file key file

# The cipher and the cost stay unless they are named.
seine encrypt --password-file pw --cost 11 --cipher threefish plain -o file --force
seine rekey --password-file pw --new-password-file new.pw file
expect_equal "$(cipher_and_cost file)" 020b
P=another seine rekey --password-env P --new-password-env P --cost 10 --cipher twofish file
expect_equal "$(cipher_and_cost file)" 010a
cat new.pw pw | seine rekey --password-file - --new-password-file - file

# One descriptor gives the secrets in turn, from a file as from a pipe.
cat pw new.pw >both
for names in '- -' '/dev/stdin /dev/stdin' '/dev/stdin -' '/dev/fd/3 /dev/fd/3' '/dev/fd/3 /dev/fd/4'; do
    # shellcheck disable=SC2094 # it is only read
    seine rekey --password-file "${names% *}" --new-password-file "${names#* }" file -o turned --force \
        <both 3<both 4<&3
    seine decrypt --password-file new.pw turned | cmp - plain || fail "$names"
done
cat pw new.key >both
seine rekey --password-file /dev/stdin --new-key-file /dev/stdin file -o turned --force <both
seine decrypt --key-file new.key turned | cmp - plain
expect_exit 2 'is empty' seine rekey --password-file /dev/fd/3 --new-password-file /dev/fd/3 file 3<pw
seine rekey --password-file /dev/fd/3 --new-password-file /dev/fd/4 file 3<pw 4<pw

seine rekey --password-file pw --new-key-file key file
expect_equal "$(cipher_and_cost file)" 0100
seine decrypt --key-file key file | cmp - plain
NEW=example seine rekey --key-file key --new-password-env NEW file
expect_equal "$(cipher_and_cost file)" 0112

cp original file && chmod 640 file && ln -s file link
seine rekey "${keys[@]}" link
[[ -L link ]] || fail "the link was replaced"
expect_equal "$(stat -c %a file)" 640 "the mode"
seine decrypt --key-file new.key file | cmp - plain

cp original file
seine rekey "${keys[@]}" file -o elsewhere
seine rekey --key-file new.key --new-key-file key -o - <elsewhere | seine decrypt --key-file key | cmp - plain

stays() {
    expect_exit "$@"
    cmp file original
    expect_no_leftovers
}
mkfifo pipe
stays 2 'the file exists' seine rekey "${keys[@]}" file -o elsewhere
stays 2 'also the input' seine rekey "${keys[@]}" file -o file --force
stays 2 'file with the new secret' seine rekey "${keys[@]}" file -o new.key --force
stays 2 'also the input' seine rekey --key-file key --new-key-file file file
stays 2 'name the file' seine rekey "${keys[@]}" <file
stays 2 'only a regular file' seine rekey "${keys[@]}" pipe
stays 2 'only a regular file' seine rekey "${keys[@]}" /dev/fd/3 3<file
stays 2 'is for passwords, and --new-key-file' seine rekey "${keys[@]}" --cost 10 file
stays 2 'not both' seine rekey "${keys[@]}" --new-password-file pw file
stays 2 'use --new-password-file' setsid -w seine rekey --key-file key file
stays 1 'wrong key' seine rekey --key-file new.key --new-key-file <(sample 33) file
stays 1 'use --key-file' seine rekey --password-file pw --new-key-file new.key file
stays 2 '; --new-password-env takes' seine rekey --key-file key --new-password-env UNSET file
stays 2 'use --new-key-file' seine rekey --key-file key --new-password-file key file
stays 2 'use --new-key-file' seine rekey --key-file key --new-password-file <(printf %01024d 0) file
stays 2 'use --new-password-file' seine rekey --key-file key --new-key-file pw file
ln file hard
stays 2 'other hard links' seine rekey "${keys[@]}" file
rm hard
for fault in full-disk sync close rename; do
    FAULT=$fault stays 1 'cannot write' faulty-seine rekey "${keys[@]}" file
done
FAULT=bad-read stays 1 "$io_error" faulty-seine rekey "${keys[@]}" file

# A second run verifies a file that is done, and leaves it.
seine encrypt --password-file pw --cost 10 plain >by-password
for call in 'original --key-file new.key --new-key-file key' \
    'original --password-file pw --new-key-file key' \
    'by-password --key-file key --new-password-file pw --cost 10' \
    'by-password --password-file new.pw --new-password-file pw'; do
    read -ra options <<<"${call#* }"
    cp "${call%% *}" file
    facts=$(stat -c '%i %y %z' file)
    expect_exit 0 'already under the new secret' seine rekey "${options[@]}" file
    expect_equal "$(stat -c '%i %y %z' file)" "$facts" "the file that was done"
    flipped "${call%% *}" 700000 >file
    expect_exit 1 'is damaged' seine rekey "${options[@]}" file
    expect_no_leftovers
done
# An output, a cost or a cipher that was asked for still comes about.
cp by-password file
again=(rekey --password-file new.pw --new-password-file pw file)
seine "${again[@]}" -o - | seine decrypt --password-file pw | cmp - plain
seine "${again[@]}" --cost 11
seine "${again[@]}" --cipher threefish
expect_equal "$(cipher_and_cost file)" 020b
cp original file
FAULT=bad-read stays 1 "$io_error" faulty-seine rekey --key-file new.key --new-key-file key file
FAULT=folder-sync stays 1 'cannot be synced' faulty-seine rekey --key-file new.key --new-key-file key file

for damage in 'flipped original 700000' "head -c $((HEADER + 8 * CHUNK)) original" 'cat original pw'; do
    $damage >damaged && cp damaged file
    expect_exit 1 'get a' seine rekey "${keys[@]}" file
    cmp file damaged
    expect_exit 1 'get a' seine rekey "${keys[@]}" file -o -
    mv out partial
    expect_exit 1 'cut short' seine decrypt --key-file new.key partial
done

# What another program does meanwhile is not undone.
for change in 'echo more >>file' 'cp original other; mv other file' 'ln file hard' 'touch file'; do
    rm -f file hard && cp original file && touch -d yesterday file
    MEANWHILE="$change; cp file theirs" expect_exit 1 file: faulty-seine rekey "${keys[@]}" file
    cmp file theirs
    expect_no_leftovers
done

# A kill before each write, sync, close and rename in turn, until one run gets through. As on NFS,
# the draft has a name, so that it can be searched.
outcomes=
for ((step = 1; ; step++)); do
    cp original file
    FAULT=nfs KILL_AT=$step bash -c 'faulty-seine "$@"; exit $?' bash rekey "${keys[@]}" file 2>/dev/null && break
    ((step < 50)) || fail "rekey never finishes"
    if cmp -s file original; then
        outcomes+=o
    else
        seine decrypt --key-file new.key file | cmp - plain
        outcomes+=n
    fi
    ! grep -qsaF "$(part plain 32 64)" .seine-* || fail "plaintext reached the disk"
    rm -f .seine-*
    seine rekey "${keys[@]}" file 2>/dev/null || fail "the second run failed after a kill at step $step"
    seine decrypt --key-file new.key file | cmp - plain
done
[[ $outcomes == oooooooooo+(o)+(n) ]] || fail "the old file, then the new, should remain: $outcomes"
