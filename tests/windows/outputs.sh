#!/bin/bash
# Nothing that was there is lost, and only the owner can read what is new. Wine keeps an access
# list as a mode, in which the user's group has the user's rights; layer.c sees the list itself.
# shellcheck source=tests/windows/lib.sh
. "$SEINE_SOURCE/tests/windows/lib.sh"

expect_readers() {
    local readers=owner
    [[ $(stat -c %A "$1") != *r?? ]] || readers=all
    expect_equal "$readers" "$2" "who can read $1"
}

has_draft() {
    compgen -G '.seine-*' >/dev/null
}

has_no_draft() {
    ! has_draft
}

umask 022
encrypt=(seine encrypt --key-file key)

# The draft is private before it has a byte, and the old file stays until the new one is whole.
echo old >sealed
mkfifo slow
"${encrypt[@]}" --force -o sealed <slow &
exec 3>slow
wait_for has_draft
expect_readers .seine-* owner
cat text >&3
expect_equal "$(<sealed)" old "the old file"
exec 3>&-
wait $!
expect_text sealed text
expect_readers sealed owner

skeinsum -o public text
expect_readers public all
skeinsum --key-file key -o keyed text
expect_readers keyed owner
skeinsum --force -o keyed text
expect_readers keyed owner
chmod 444 sealed && touch -d '2020-01-01 00:00:00' sealed
seine rekey --key-file key --new-password-file pw --cost 10 sealed
expect_equal "$(date -r sealed '+%F %T')" '2020-01-01 00:00:02' "a rekeyed file's time"
[[ $(stat -c %A sealed) != *w* ]] || fail "a rekeyed file is no longer read-only"
expect_readers sealed all
expect_text sealed text --password-file pw

# A rekey that stops early removes its read-only draft. Wine closes it just after the exit.
seine rekey --key-file key --new-password-file pw --cost 10 sealed
expect_exit 1 password seine rekey --key-file key --new-key-file key sealed
wait_for has_no_draft

echo old >old
expect_exit 2 "add --force" "${encrypt[@]}" -o OLD text
expect_exit 2 "also the input" "${encrypt[@]}" --force -o '.\TEXT' text
ln sealed twin
expect_exit 2 "hard link" seine rekey --password-file pw --new-key-file key sealed
head -c -1 sealed >short
expect_exit 1 short seine decrypt --password-file pw --force -o old short
expect_exit 1 "another program has it open" \
    helper hold old "$seine_exe encrypt --key-file key --force -o old text"
chmod 444 old
expect_exit 1 "read-only" "${encrypt[@]}" --force -o old text
chmod 644 old
for name in 'a?b' old:stream; do
    expect_exit 1 "does not allow this name" "${encrypt[@]}" -o "$name" text
done
expect_exit 1 "No such file" "${encrypt[@]}" -o 'missing\new' text
expect_equal "$(<old)" old "the file that was to stay"

# Windows may not move a file's times while its writer has it open.
expect_exit 1 "open for writing" helper edit text "$seine_exe encrypt --key-file key -o live text"
helper edit key "$seine_exe encrypt --key-file key -o live text"
helper hold text "$seine_exe encrypt --key-file key --force -o live text"
expect_text live text

mkdir tree && cp text tree
skeinsum --recursive tree -o tree/SUMS
on_linux sum tree/text | cmp - tree/SUMS

head -c 4M /dev/zero >zeros
expect_equal "$({ "${encrypt[@]}" zeros 2>err || echo "$?" >status; } | head -c 5)" seine "the start"
expect_equal "$(<status) $(grep -c 'stopped early' err)" "1 1" "the end of a job whose reader left"

: | expect_exit 0 old.old "${encrypt[@]}" --force -o old
expect_equal "$(<old.old)" old "the file that an empty pipe replaced"
expect_text old /dev/null
expect_no_leftovers
