#!/usr/bin/env bash
# What -o does to whatever already has its name.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

echo middle >plain
seine encrypt --key-file key plain -o sealed
raw="raw encrypt twofish-256-ctr --iv $(counting_hex 0 16) --key-file key"

# An empty pipe replaces a file, but the old one stays, under a name that was free.
# shellcheck disable=SC2086 # lists of words
for job in 'encrypt --key-file key' "$raw" sum; do
    for fault in none fat; do
        mkdir folder && echo first >folder/f && echo theirs >folder/f.old-2
        FAULT=$fault expect_exit 0 'folder/f.old: the old file is kept' \
            faulty-seine $job -o folder/f --force < <(false)
        expect_equal "$(cat folder/f.old)" first
        [[ $(<folder/f.old) != "$(cat -v folder/f)" ]] || fail "the file was not replaced"
        echo second >folder/f
        FAULT=$fault expect_exit 0 folder/f.old-3 via-socket faulty-seine $job -o folder/f --force </dev/null
        expect_equal "$(cat folder/f.old*)" $'first\ntheirs\nsecond'
        rm -r folder
    done
    : >empty
    seine $job -o empty --force < <(false)
    echo old >full
    echo text | seine $job -o full --force
    seine $job -o full --force /dev/null
    expect_equal "$(echo ./*.old*)" './*.old*' "needless copies"
done
long=$(printf %0255d 0)
echo first >"$long"
expect_exit 0 seine.old seine encrypt --key-file key -o "$long" --force < <(false)
expect_equal "$(cat seine.old)" first

# A descriptor is written where it stands.
ln -s /dev/fd/3 to-descriptor
for name in /dev/fd/3 to-descriptor; do
    for force in '' --force; do
        { echo before >&3 && seine decrypt --key-file key sealed -o $name $force && echo after >&3; } 3>log
        expect_equal "$(cat log)" $'before\nmiddle\nafter'
    done
done
seine decrypt --key-file key sealed -o /dev/stderr 2>>log
expect_equal "$(tail -n 2 log)" $'after\nmiddle'
expect_exit 1 'Bad file descriptor' seine decrypt --key-file key sealed -o /dev/fd/3 --force 3<log
# The command's own descriptors are not the user's to name.
for number in 3 4; do
    expect_exit 1 'Bad file descriptor' seine decrypt --key-file key sealed -o /dev/fd/$number --force 3<&- 4<&-
done
seine decrypt --key-file key sealed | cmp - plain

# A link stays, through a chain and when its target is yet to be made.
mkdir vault
ln -s inner vault/link && ln -s vault/link chain
seine decrypt --key-file key sealed -o chain --force
[[ -L chain && -L vault/link ]] || fail "a link was replaced"
cmp vault/inner plain
ln -s loop loop
expect_exit 1 'loop: cannot write' seine decrypt --key-file key sealed -o loop --force

mode_after() {
    seine "${@:2}" -o "$1" && stat -c %a "$1"
}
umask 027
expect_equal "$(mode_after SUMS sum plain)" 640 "a new manifest's mode"
chmod 604 SUMS
expect_equal "$(mode_after SUMS sum plain --force)" 604 "a replaced manifest's mode"
expect_equal "$(mode_after SUMS sum plain --force --key-file key)" 600 "a keyed manifest's mode"
chmod 644 SUMS
expect_equal "$(mode_after SUMS decrypt --key-file key sealed --force)" 600 "a text's mode"

# A file that is rewritten in place keeps its age, yet rsync must see another time.
touch -d '2020-01-01 00:00:00.25' sealed
seine keygen -o other.key
seine rekey --key-file key --new-key-file other.key sealed
expect_equal "$(date -r sealed '+%F %T.%N')" '2020-01-01 00:00:02.250000000' "a rekeyed file's time"

umask 000
expect_equal "$(mode_after new.key keygen) $(size_of new.key)" '600 32' "a key's mode and size"
cp new.key first.key
ln -s nowhere dangling
expect_exit 2 'never replaces' seine keygen -o new.key
expect_exit 2 'never replaces' seine keygen -o dangling
expect_exit 2 'never replaces' sh -c 'seine keygen -o new.key >>new.key'
expect_exit 2 'never changes' sh -c 'seine keygen >>new.key'
expect_exit 2 "unrecognized option '--force'" seine keygen -o new.key --force
expect_exit 2 'with -o' seine keygen new.key
cmp new.key first.key
expect_equal "$(for _ in 1 2 3; do seine keygen | to_hex && echo; done | sort -u | grep -c '^.\{64\}$')" 3
FAULT=sync expect_exit 1 'cannot write' faulty-seine keygen -o unsynced.key
[[ ! -e unsynced.key ]] || fail "a key that is not on disk was left"
expect_no_leftovers
