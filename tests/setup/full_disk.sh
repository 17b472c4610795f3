#!/bin/bash
# A full disk is named as the cause, and costs neither the file nor its last backup.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

need unshare
mkdir small
unshare -rm mount -t tmpfs none small 2>/dev/null || skip "cannot mount a private file system"

# on_small_disk PAGES ARGUMENT...: runs on a copy of etc/ there, and copies the result back.
on_small_disk() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare -rm sh -c 'mount -t tmpfs -o "nr_blocks=$1" none small && cp etc/* small || exit 200
        shift
        "$@" --config small/openssl.cnf
        status=$?
        cp small/* etc
        exit $status' sh "$1" "$SEINE_SETUP" "${@:2}"
}

given_sample debian
echo "# an older file" >"$config.seine-backup"
before=$(snapshot)

# Each file takes a page, and enable needs two more.
expect_failure "openssl.cnf.seine-backup: No space left on device" on_small_disk 2 enable
expect_failure "openssl.cnf: No space left on device" on_small_disk 3 enable
TMPDIR=small expect_failure "trial file in small: No space left on device" on_small_disk 2 enable
expect_equal "$(snapshot)" "$before" "files after a full disk"
on_small_disk 4 enable >/dev/null
expect_skein
