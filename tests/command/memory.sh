#!/usr/bin/env bash
# Memory stays within 64 MiB on any number of threads, and is the same past 4 GiB.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

[[ -x /usr/bin/time ]] || skip "GNU time is not installed"

# peak FILE ARGUMENT...: runs the command, and leaves its peak memory, in KiB, in the file.
peak() {
    /usr/bin/time -q -f %M -o "$1" seine "${@:2}"
}

measure() {
    truncate -s "$1" zeros
    peak "encrypt.$1" encrypt --key-file key --threads "$2" zeros |
        peak "decrypt.$1" decrypt --key-file key --threads "$2" |
        cmp - zeros || fail "$1 did not come back"
    head -c "$1" /dev/zero | peak "tree.$1" sum --tree --threads "$2" >/dev/null
    peak "raw.$1" raw encrypt twofish-128-xts --key-file key --sector-size 4096 --threads "$2" zeros |
        tail -c 4096 >last-sector
}

measure 200M 64
measure 100M 2
measure 4100M 2
head -c 4096 zeros |
    seine raw encrypt twofish-128-xts --key-file key --iv f81f8000000000000000000000000000 |
    cmp - last-sector
for job in encrypt decrypt tree raw; do
    echo "$job: $(<"$job.100M") KiB, $(<"$job.4100M") past 4 GiB, and $(<"$job.200M") on 64 threads"
    (($(<"$job.4100M") < $(<"$job.100M") + 1024)) || fail "$job's memory grew with the input"
    (($(<"$job.200M") <= 65536)) || fail "$job takes over 64 MiB"
done

# A manifest is not held whole, nor is one endless line.
skeinsum -l 65536 --tag pw >line
{ head -c 200M /dev/zero | tr '\0' x && echo && head -n 20000 <(yes "$(<line)"); } |
    peak check sum -c --quiet --threads 64 2>complaints && fail "the endless line was passed over"
grep -q 'WARNING: 1 line is improperly formatted' complaints
(($(<check) <= 65536)) || fail "checking took $(<check) KiB"

# From a pipe, the limit on what is held for a tag shows only when it is reached.
expect_exit 1 'write to a file with -o' seine raw decrypt twofish-256-ocb --key-file key --iv 01 \
    < <(head -c 1025M /dev/zero)
