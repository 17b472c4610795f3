#!/bin/bash
# The file keeps its place, owner and mode, and is replaced in one step.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

given_sample upstream
chmod 640 "$config"
((EUID != 0)) || chown 1234:5678 "$config"
identity=$(stat -c '%u:%g %a' "$config")
ln -s etc/openssl.cnf link.cnf

echo "a dry run prints the change and writes nothing"
before=$(snapshot)
setup enable --dry-run
expect_equal "$(snapshot)" "$before" "files after a dry run"
sed -n 's/^+//p' setup.out | cat - original.cnf >promised.cnf

echo "through a symbolic link, while a reader has the file open"
exec 3<"$config"
OPENSSL_CONF=/nonexistent setup enable --config link.cnf
cmp - original.cnf <&3 || fail "the file was rewritten in place"
cmp "$config" promised.cnf || fail "the dry run promised something else"
expect_equal "$(readlink link.cnf)" etc/openssl.cnf link
expect_equal "$(stat -c '%u:%g %a' "$config")" "$identity" "owner and mode"
expect_equal "$(stat -c '%u:%g %a' "$config.seine-backup")" "$identity" "backup's owner and mode"
expect_equal "$(find etc "$TMPDIR" -type f | wc -l)" 2 "number of files"

setup disable --dry-run
expect_output "-seine = seine_provider"
cmp "$config" promised.cnf || fail "a dry run of disable changed the file"
setup disable --config=link.cnf
expect_original
cmp "$config.seine-backup" promised.cnf || fail "disable made no backup"

echo "no backup, no change"
given_sample upstream
mkdir "$config.seine-backup"
expect_refusal "cannot write $(readlink -f "$config").seine-backup" enable

echo "a report that cannot be written is a failure, unless the file did change"
given_sample upstream
to_full_device() {
    "$SEINE_SETUP" "$@" >/dev/full
}
to_closed_output() {
    "$SEINE_SETUP" "$@" <&- >&-
}
expect_failure "No space left on device" to_full_device enable --dry-run
expect_failure "write error" to_closed_output enable --dry-run
to_closed_output enable 2>setup.out
expect_output "write error"
cmp "$config" promised.cnf || fail "a closed standard output spoilt the file"
expect_failure "No space left on device" to_full_device disable --dry-run
expect_failure "No space left on device" to_full_device status

echo "a file's name cannot act on the terminal"
cp original.cnf $'\e[2J.cnf'
setup enable --config $'\e[2J.cnf'
expect_output '\033[2J.cnf.seine-backup'
! grep -q $'\e' setup.out || fail "a control character was printed"

echo "a file just under the size limit can be enabled and disabled"
given < <(yes "# $(printf '%0200d' 0)" | head -c $(((16 << 20) - 1)))
setup enable
setup disable
expect_original
append ''
expect_refusal "the limit is 16 MiB" enable

echo "two at once leave one block"
given_sample upstream
"$SEINE_SETUP" enable >/dev/null 2>&1 &
"$SEINE_SETUP" enable >/dev/null 2>&1 || true
wait
cmp "$config" promised.cnf || fail "two runs garbled the file"
cmp "$config.seine-backup" original.cnf || fail "two runs lost the backup"
