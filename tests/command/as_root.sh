#!/usr/bin/env bash
# as_root.sh owners|mounts|disks: cases that only root can set up.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

((EUID == 0)) || skip "this needs root"
sample $((3 * TEXT)) >plain
seine keygen -o new.key
rekey=(rekey --key-file key --new-key-file new.key)

# Runs a copy of the command, since the build folder may be closed to others.
as_nobody() {
    setpriv --reuid=65534 --regid=65534 --clear-groups env ASAN_OPTIONS=detect_leaks=0 ./seine "$@"
}

# attributes FILE [set]: prints the file's extended attributes, or sets an access list and another.
attributes() {
    python3 - "$@" <<'END'
import os, struct, sys
path = sys.argv[1]
if sys.argv[2:]:
    entries = (1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)
    rules = b"".join(struct.pack("<HHi", *entry) for entry in entries)
    os.setxattr(path, "system.posix_acl_access", struct.pack("<I", 2) + rules)
    os.setxattr(path, "user.origin", b"host")
else:
    print(sorted((name, os.getxattr(path, name)) for name in os.listxattr(path)))
END
}

owners() {
    need python3
    mkdir -p private/open && chmod 777 private/open
    cp "$SEINE_COMMANDS/seine" plain key new.key private/open
    cd private/open && chmod a+rX ./* && chmod 700 ..
    as_nobody --version >/dev/null 2>&1 || skip "this needs root's right to become another user"

    # The folders above cannot be searched.
    as_nobody sum plain -o SUMS && as_nobody sum plain -o SUMS --force
    skeinsum plain -o SUMS --force
    expect_equal "$(stat -c %u:%g SUMS)" 65534:65534 "a replaced manifest's owner"
    skeinsum plain -o roots && chmod 664 roots
    as_nobody sum plain -o roots --force
    expect_equal "$(stat -c '%u %a' roots)" '65534 664' "a manifest whose owner cannot be kept"

    seine encrypt --key-file key plain -o sealed && chmod 666 sealed && cp sealed before
    expect_exit 2 "cannot keep the file's owner" as_nobody "${rekey[@]}" sealed
    chmod +t .
    {
        expect_exit 1 'cannot replace the file' as_nobody encrypt --key-file key -o sealed --force
        expect_equal "$(wc -c)" $((3 * TEXT)) "what is left of the input"
    } <plain
    cmp sealed before
    chown 65534:65533 sealed
    seine "${rekey[@]}" sealed
    expect_equal "$(stat -c '%u:%g %a' sealed)" '65534:65533 666' "a rekeyed file's owner"

    # The access list is older than the other attribute, so it is listed first.
    as_nobody encrypt --key-file key plain -o listed.seine
    attributes listed.seine set || skip "this needs a file system with access lists"
    chmod 440 listed.seine
    before=$(attributes listed.seine)
    (umask 277 && as_nobody "${rekey[@]}" listed.seine)
    expect_equal "$(stat -c %a listed.seine)" 440 "a read-only file's mode"
    [[ $SEINE_OS == plain ]] || expect_equal "$(attributes listed.seine)" "$before" "its attributes"

    # A folder that cannot be read takes new files, but cannot be locked for a replacement.
    mkdir -m 733 drop
    cp "$SEINE_TOOLS/faulty-seine" seine
    CALL_LOG=calls as_nobody sum plain -o drop/SUMS --force
    [[ $(xargs <calls) == *name*sync-all* ]] || fail "the new name was not synced: $(xargs <calls)"
    {
        expect_exit 1 'cannot lock the folder' as_nobody encrypt --key-file key -o drop/SUMS --force
        expect_equal "$(wc -c)" $((3 * TEXT)) "what is left of the input"
    } <plain
    cmp drop/SUMS SUMS
    FAULT=fat as_nobody encrypt --key-file key plain -o drop/sealed
    expect_exit 1 'cannot lock the folder' as_nobody "${rekey[@]}" drop/sealed
    cp "$SEINE_COMMANDS/seine" seine

    mkdir -p tree/{closed,open} && touch tree/{closed/a,open/b,secret,z}
    chmod -R a+rX tree && chmod 700 tree/{closed,secret}
    as_nobody sum --recursive tree >listed 2>said && fail "unreadable files gave status 0"
    expect_equal "$(cut -c 131- listed)" $'tree/open/b\ntree/z'
    expect_equal "$(cut -d: -f2- said)" $' tree/closed: Permission denied\n tree/secret: Permission denied'
}

mounts() {
    mkdir small && touch mounted
    unshare -m mount -t tmpfs tmpfs small 2>/dev/null || skip "this needs root's right to mount"
    export -f expect_exit fail
    # shellcheck disable=SC2016 # for the inner shell
    scratch=$scratch unshare -m bash -euc '
        mount -t tmpfs -o size=300k tmpfs small
        seine encrypt --key-file key plain -o small/sealed && cp small/sealed before
        expect_exit 1 "make room" seine "$@" small/sealed
        mount --bind small/sealed mounted
        expect_exit 1 "mount point" seine "$@" mounted
        { expect_exit 1 "mount point" seine encrypt --key-file key -o mounted --force; cmp - plain; } <plain
        cmp small/sealed before
        [[ $(ls -A small) == sealed ]]' bash "${rekey[@]}"
}

disks() {
    seine encrypt --key-file key plain -o image && truncate -s 1M image
    loop=$(losetup -f --show image 2>/dev/null) || skip "this needs root's right to a loop device"
    trap 'losetup -d "$loop"; cd / && rm -rf "$scratch"' EXIT
    if ! { cp -a "$loop" one && cp -a "$loop" two && cmp -s one image; }; then
        skip "this needs root's right to make a device"
    fi
    cp image before
    expect_exit 2 'also the input' seine encrypt --key-file key one -o two
    expect_exit 2 'not written over a disk' seine keygen -o two
    cmp one before
    seine decrypt --key-file key --skip 70000 --length 100K two | cmp - <(part plain 70000 102400)
}

"$1"
expect_no_leftovers
