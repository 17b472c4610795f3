#!/usr/bin/env bash
# Descriptors are read as they are, and a file that changes while it is read is noticed.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

sample $((20 * TEXT)) >plain
seine encrypt --password-file pw --cost 10 plain >sealed
skeinsum plain >SUMS

for name in - /dev/stdin /dev/fd/0; do
    via-socket seine decrypt --password-file $name sealed <pw | cmp - plain
    via-socket seine decrypt --password-file pw $name <sealed | cmp - plain
    expect_equal "$(via-socket skeinsum -c $name <SUMS)" 'plain: OK'
done
ln -s /dev/stdin link
via-socket seine decrypt --password-file link sealed <pw | cmp - plain

# A file's descriptor serves from its position, more than once, and also just after it was written.
{ echo heading && cat pw; } >two-lines
{
    read -r _ <&3
    seine decrypt --password-file /dev/fd/3 sealed | cmp - plain
    seine decrypt --password-file /dev/fd/3 sealed | cmp - plain
} 3<two-lines
{ cat pw >&3 && seine decrypt --password-file /dev/fd/3 sealed | cmp - plain; } 3<>written
expect_exit 1 'Bad file descriptor' seine decrypt --password-file pw /dev/fd/9 9<&-

flipped plain 1000000 >nearly
tr '\0-\377' '\1-\377\0' <plain >other
{ head -c 100000 plain && cat other; } >longer
raw="raw encrypt twofish-256-ctr --iv $(counting_hex 0 16) --key-file key"

fresh_input() {
    cp plain changing
    touch -d yesterday changing
}

# shellcheck disable=SC2086 # lists of words
for job in 'encrypt --key-file key' "$raw" "$raw --length 1M" sum 'sum --tree'; do
    for change in 'cp other changing' 'cp longer changing' 'cp -p other changing' 'echo >>changing' \
        'dd if=nearly of=changing conv=notrunc status=none' 'cp nearly changing; echo >>changing' \
        'sleep 0.02; touch -r changing then; cp nearly changing; touch -r then changing'; do
        fresh_input
        MEANWHILE=$change expect_exit 1 'changing: the file was rewritten, added to or otherwise changed' \
            faulty-seine $job --threads 1 changing -o result
    done
done
[[ ! -e result ]] || fail "an output was left"
expect_no_leftovers

# A new link, mode or name may hide a rewrite whose time was put back. Only tags can rule that out.
for change in 'ln changing moved' 'chmod 400 changing' 'mv changing moved'; do
    rm -f changing moved && cp plain changing
    MEANWHILE="sleep 0.02; $change" expect_exit 1 'otherwise changed' \
        faulty-seine encrypt --key-file key changing
    rm -f changing moved && cp sealed changing
    MEANWHILE="sleep 0.02; $change" faulty-seine decrypt --password-file pw changing | cmp - plain
done
rm -f changing moved

# A file that outgrows its size is not read to its new end, which might never come.
fresh_input
MEANWHILE='truncate -s 1G changing' expect_exit 1 'pipe a growing log' \
    faulty-seine encrypt --key-file key --threads 1 changing
(($(size_of out) < 2 * $(size_of plain))) || fail "the reading went on"

# The output may be among the files, and does not grow while it is read.
mkdir many && head -c 200000 plain | split -b 1000 - many/
files=(many/* sums many/*)
skeinsum --threads 1 "${files[@]}" >sums
mv sums in-turn
skeinsum --threads 5 "${files[@]}" >sums
cmp sums in-turn
