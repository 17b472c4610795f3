#!/bin/bash
# An include that would hang OpenSSL's parser, or loop, is refused before the parser sees it.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

# A run that waited on the parser would outlast the test.
expect_all_refuse() {
    expect_refusal "$1" enable
    expect_refusal "$1" disable
    ! "$SEINE_SETUP" status >setup.out 2>&1 || fail "status found nothing wrong"
    expect_output "$1"
}

echo loops
given_sample upstream ".include $config"
expect_all_refuse "includes itself"
given_sample upstream '.include = "../etc"  # its own folder'
OPENSSL_CONF_INCLUDE=$scratch/tmp expect_all_refuse "includes itself"
given_sample upstream ".include $scratch/etc"
for copy in {1..15}; do cp "$config" "etc/$copy.cnf"; done
expect_all_refuse "includes itself"
ln -s "$config" link.cnf
echo ".include $scratch/link.cnf" >middle.cnf
given_sample upstream ".include $scratch/middle.cnf"
expect_all_refuse "by an .include in $scratch/middle.cnf"

echo "FIFOs and devices"
mkdir pipes
mkfifo pipes/pipe.conf
for target in "$scratch/pipes/pipe.conf" "$scratch/pipes" /dev/zero; do
    given_sample upstream ".include $target"
    expect_all_refuse "not a regular file"
done
echo "folder = $scratch/pipes" >variables.cnf
given_sample upstream ".include $scratch/variables.cnf" $'.include \\' $'  ${folder}/pipe.conf\r'
expect_all_refuse "pipes/pipe.conf, which is not a regular file"
unset OPENSSL_CONF_INCLUDE
given_sample upstream ".pragma includedir:$scratch/pipes # a comment" '.include pipe.conf'
expect_all_refuse "not a regular file"

echo "what only looks like one of those"
mkdir quiet
mkfifo quiet/pipe.txt
given_sample upstream "# .include $config" $'note = \\' ".include $config" '.include /dev/null' \
    ".include $scratch/absent.cnf" ".include $scratch/quiet" ".include $scratch/variables.cnf" \
    ".include $scratch/variables.cnf"
setup enable
expect_skein
setup disable
expect_original
