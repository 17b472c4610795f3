#!/bin/bash
# Node reads nodejs_conf, and must neither miss Seine nor stumble without it.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

need node
[[ -r /proc/self/maps ]] || skip "there is no /proc/self/maps"
[[ $(OPENSSL_CONF=/dev/null node -p process.versions.openssl) == [3-9].* ]] ||
    skip "this Node has no providers"

has_seine() {
    node -p 'require("crypto").randomBytes(1),
             require("fs").readFileSync("/proc/self/maps", "utf8").includes("/seine.so")'
}

OPENSSL_CONF=$SEINE_SOURCE/conf/seine.cnf has_seine | grep -x true >/dev/null ||
    skip "this Node cannot load this build of the module"

for sample in upstream renamed; do
    given_sample $sample
    expect_equal "$(has_seine)" false "$sample, before enable"
    setup enable
    expect_equal "$(has_seine)" true "$sample, after enable"
    expect_equal "$(OPENSSL_MODULES=$scratch/no-modules has_seine)" false "$sample, after removal"
done
