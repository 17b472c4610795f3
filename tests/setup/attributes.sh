#!/bin/bash
# An access list, which is an extended attribute, survives the change.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

[[ $IS_PLAIN_POSIX != true ]] || skip "plain POSIX cannot copy an access list"
need setfacl
given_sample upstream
setfacl -m user:1234:r "$config" || skip "this file system has no access lists"
before=$(getfacl -n etc/openssl.cnf)
setup enable
expect_equal "$(getfacl -n etc/openssl.cnf)" "$before" "access list"

echo "and the folder's default list is not picked up"
given_sample upstream
setfacl -d -m user:1234:rw etc
before=$(getfacl -n etc/openssl.cnf)
setup enable
expect_equal "$(getfacl -n etc/openssl.cnf)" "$before" "access list"
