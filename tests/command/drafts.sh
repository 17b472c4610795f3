#!/usr/bin/env bash
# How a draft takes its target's place: unseen, under the folder's lock, and for good.
# shellcheck disable=SC2016 # scripts for inner shells
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample $((20 * TEXT)) >plain
seine keygen -o new.key
seine encrypt --key-file key plain -o original
mkdir folder
encrypt='encrypt --key-file key -o folder/file'
rekey='rekey --key-file key --new-key-file new.key folder/file'

# calls JOB: the locks, names and syncs of one run, in order.
calls() {
    rm -f calls
    # shellcheck disable=SC2086 # a list of words
    CALL_LOG=calls faulty-seine $1 2>/dev/null
    xargs <calls
}

# A nameless draft needs two steps to replace a file, and a second sync for its new name.
if [[ $(calls "$encrypt plain") == 'sync name sync sync-folder' ]]; then
    replacing='name name unlock sync sync-folder'
else
    expect_equal "$(xargs <calls)" 'sync name sync-folder' "the calls for a new file"
    replacing='name unlock sync-folder'
fi
for job in "$encrypt --force plain" "$rekey" 'sum plain -o folder/file --force'; do
    expect_equal "$(calls "$job")" "sync lock $replacing" "the calls of $job"
done
expect_equal "$(calls "$encrypt --force" < <(false))" "sync lock name $replacing" "the calls that keep a file"
rm folder/*
expect_equal "$(FAULT=fat calls "$encrypt plain")" 'sync lock name unlock sync-folder' "the calls on FAT"
expect_equal "$(FAULT=nfs calls "$encrypt plain --force")" 'sync no-lock name sync-folder' "the calls without locks"

# What is written directly, as to a disk, has no draft, and is synced all the same.
expect_equal "$(calls 'sum plain -o /dev/fd/3' 3>direct)" sync "the calls for a descriptor"

# shellcheck disable=SC2086
for job in "$encrypt --force plain" "$rekey" 'keygen -o folder/key'; do
    cp original folder/file
    FAULT=folder-sync expect_exit 1 "its folder cannot be synced: $io_error" faulty-seine $job
    cp original folder/file && rm -f folder/key
    FAULT=no-folder-sync faulty-seine $job
done
rm folder/*

# race FIRST SECOND: the second job runs, until it ends or must wait, just before the first's rename.
race() {
    cp original folder/file && rm -f calls status
    # shellcheck disable=SC2086
    SECOND=$2 BEFORE_RENAME='
        { BEFORE_RENAME=: CALL_LOG=calls faulty-seine $SECOND 2>said; echo $? >status; } &
        until [ -s status ] || grep -qs no-lock calls; do sleep 0.01; done' faulty-seine $1
    wait_for test -s status
    expect_equal "$(seine decrypt --key-file key folder/file)" today "the file after $1 met $2"
}
echo today >today
race "$rekey" "$encrypt --force today"
expect_equal "$(<status)" 0 "the status of the new backup"
race "$encrypt --force today" "$rekey"
[[ $(<status) == 1 && $(<said) == *'changed meanwhile'* ]] || fail "rekey gave $(<status): $(<said)"
expect_no_leftovers

# A job that cannot get the lock from a stalled one replaces nothing.
cp original folder/file
SECOND="$encrypt --force today" BEFORE_RENAME='
    BEFORE_RENAME=: FAULT=fast-clock faulty-seine $SECOND 2>said; echo $? >status
    cp folder/file meanwhile' faulty-seine rekey --key-file key --new-key-file new.key folder/file
[[ $(<status) == 1 && $(<said) == *'lock for a minute'* ]] || fail "encrypt gave $(<status): $(<said)"
cmp meanwhile original
expect_no_leftovers

# A script's own lock on the folder is another one.
cp original folder/file && rm calls
# shellcheck disable=SC2086
CALL_LOG=calls flock folder faulty-seine $rekey
expect_equal "$(xargs <calls)" "sync lock $replacing" "the calls under flock"

# A file that appears meanwhile is replaced under the lock too.
rm folder/file
expect_equal "$(MEANWHILE='touch folder/file' calls "$encrypt --force plain")" "sync lock $replacing" \
    "the calls for a file that came late"

# The rest needs files without a name, which Linux has on these file systems.
if [[ $SEINE_OS == linux && $(stat -f -c %T .) =~ ^(ext2/ext3|xfs|btrfs|tmpfs)$ ]]; then
    [[ $replacing == 'name name'* ]] || fail "the draft had a name"
fi
[[ $replacing == 'name name'* ]] || exit 0

# The folder shows no sign of the draft, to a command that archives it or after a kill.
rm folder/* && touch -d '2020-01-01 00:00:00' folder
# shellcheck disable=SC2086
seine $encrypt --from-command -- sh -c 'ls -A folder; date -r folder +%F'
expect_equal "$(seine decrypt --key-file key folder/file)" 2020-01-01 "what the command saw"
for force in '' --force; do
    rm folder/file
    [[ ! $force ]] || echo precious >folder/file
    for ((step = 1; ; step++)); do
        before=$(ls -A folder)
        KILL_AT=$step CALL_LOG=calls bash -c 'rm -f calls; faulty-seine "$@"; exit $?' bash \
            decrypt --key-file key original -o folder/file $force 2>/dev/null || true
        ! grep -qs name calls || break
        expect_equal "$(ls -A folder)" "$before" "the folder after a kill at step $step"
    done
    ((step > 6)) || fail "the draft had a name at step $step"
done
