#!/usr/bin/env bash
# No failure of the system, and no slip of the user, loses a file or leaves half of one.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample $((20 * TEXT)) >plain
cp plain original
seine encrypt --key-file key plain -o sealed
expect_equal "$(stat -c %a sealed)" 600 "the output's mode"
raw='raw encrypt twofish-256-ctr --iv 000102030405060708090a0b0c0d0e0f --key-file key'

expect_untouched() {
    expect_equal "$(cat existing)" precious
    cmp plain original
    [[ ! -e result ]] || fail "an output was left"
    expect_no_leftovers
}

echo precious >existing
ln -s plain symbolic && ln plain hard && ln -s nowhere dangling
# shellcheck disable=SC2086,SC2094 # lists of words, and mistakes made on purpose
for job in 'encrypt --key-file key' "$raw"; do
    expect_exit 2 'existing: the file exists; add --force' seine $job plain -o existing
    expect_exit 2 'the file exists' seine $job plain -o dangling
    for name in plain ./plain symbolic hard; do
        expect_exit 2 'also the input' seine $job plain -o $name --force
    done
    expect_exit 2 'also the input' seine $job -o plain --force <plain
    expect_exit 2 'also the input' sh -c "seine $job plain >>plain"
    expect_exit 2 'also the file with the secret' seine $job plain -o key --force
    expect_exit 1 'missing: No such file' seine $job missing -o existing --force
    expect_exit 1 'Is a directory' seine $job . -o result
    expect_exit 1 'Is a directory' seine $job plain -o . --force
    expect_exit 1 'no/folder: cannot write' seine $job plain -o no/folder
    expect_untouched
done
expect_exit 1 'also the input' skeinsum plain hard -o hard --force
expect_exit 1 'missing: No such file' skeinsum plain missing -o result

# shellcheck disable=SC2086
for job in 'encrypt --key-file key plain' 'decrypt --key-file key sealed' "$raw plain" 'sum plain'; do
    expect_exit 1 'No space left on device; make room' seine $job -o /dev/full
    expect_exit 1 'No space left on device' sh -c "seine $job >/dev/full"
    expect_exit 1 'Bad file descriptor' sh -c "seine $job >&-"
    for fault in full-disk sync close; do
        FAULT=$fault expect_exit 1 'existing: cannot write' faulty-seine $job -o existing --force
    done
    FAULT=bad-read expect_exit 1 "$io_error" faulty-seine $job --threads 2 -o result
    expect_untouched
done
expect_exit 1 'write error' sh -c 'seine list >/dev/full'
expect_exit 1 'File too large' sh -c 'ulimit -f 100; seine decrypt --key-file key sealed -o result'
expect_exit 1 'Broken pipe' bash -o pipefail -c 'seine decrypt --key-file key /dev/stdin | true' \
    < <(sample 9000000 | seine encrypt --key-file key 2>/dev/null)
expect_untouched

# shellcheck disable=SC2086
for job in 'encrypt --key-file key' "$raw" sum 'sum --tree'; do
    cp plain shrinking
    MEANWHILE='truncate -s 1000 shrinking' expect_exit 1 'shrinking: the file shrank' faulty-seine $job shrinking -o result
    expect_untouched
done
# What had gone out by then must not pass for a whole file.
cp plain shrinking
MEANWHILE='truncate -s 1000 shrinking' expect_exit 1 shrank faulty-seine encrypt --key-file key shrinking
mv out partial
expect_exit 1 'cut short' seine decrypt --key-file key partial

# No file takes the place of a closed stream.
skeinsum </dev/null >names-standard-input
expect_failure 'Bad file descriptor' skeinsum -c names-standard-input <&-
expect_exit 1 'Bad file descriptor' seine encrypt --key-file key -o result <&-
expect_exit 1 /dev/stdin seine encrypt --key-file key /dev/stdin -o result <&-
seine decrypt --key-file key -o /dev/null <sealed >&-
expect_equal "$(seine decrypt --key-file key -o /dev/fd/3 3>&1 >/dev/null <plain 2>&-)" "" \
    "a message in the output"
expect_untouched

# A thread that cannot start, or a call that must be repeated, only costs time.
sample 9000000 >large
# shellcheck disable=SC2086
for job in 'decrypt --key-file key sealed' "$raw plain" 'sum --tree large' 'sum plain large key' \
    'raw decrypt twofish-128-xts --key-file key --sector-size 512 plain'; do
    seine $job --threads 1 >expected
    for fault in no-threads some-threads busy; do
        FAULT=$fault faulty-seine $job --threads 5 | cmp - expected || fail "$fault in $job"
    done
done

# Starts a job whose input stays open on descriptor 3, and waits until it has written. Unless
# told otherwise, it meets a file system on which its draft needs a name.
start_stalled() {
    FAULT=nfs env --default-signal "$@" faulty-seine encrypt --key-file key -o result pipe 2>stalled.err &
    exec 3>pipe
    cat plain plain >&3
    [[ $* == FAULT=none ]] || expect_equal "$(stat -c %a .seine-*)" 600 "the draft's mode"
}

status_of_job() {
    status=0
    wait $! 2>/dev/null || status=$?
    exec 3>&-
}

mkfifo pipe
ulimit -c 0
for signal in INT TERM HUP QUIT USR1 ALRM; do
    start_stalled
    kill -$signal $!
    status_of_job
    expect_equal $status $((128 + $(kill -l $signal))) "the status after $signal"
    expect_untouched
done

start_stalled --ignore-signal=HUP
kill -HUP $! && kill -WINCH $!
exec 3>&- && status_of_job
seine decrypt --key-file key result | cmp - <(cat plain plain)
rm result

# Another program makes the file meanwhile.
for fault in none nfs fat; do
    start_stalled FAULT=$fault
    echo theirs >result
    exec 3>&- && status_of_job
    expect_equal "$status $(cat result)" "2 theirs"
    expect_no_leftovers
    rm result
done

for fault in nfs fat; do
    FAULT=$fault faulty-seine decrypt --key-file key sealed -o on-$fault
    cmp on-$fault plain
done
ln -s existing link
seine decrypt --key-file key sealed -o link --force
[[ -L link ]] || fail "the link was replaced"
cmp existing plain
seine decrypt --key-file key sealed -o pipe &
cmp pipe plain && wait $!
[[ -p pipe ]] || fail "the FIFO was replaced"
seine decrypt --key-file key sealed -o - | cmp - plain
seine decrypt --key-file key sealed -o /dev/fd/1 >redirected
cmp redirected plain
mkdir folder
seine decrypt --key-file key sealed -o "folder/$(printf %0255d 0)"
cmp folder/* plain
expect_no_leftovers
