#!/bin/bash
# An include that would hang OpenSSL's parser, or loop, is refused.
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
expect_all_refuse "\".include $scratch/middle.cnf\" leads to a file that includes itself"
given_sample upstream ".include $config" ".include $scratch/absent.cnf"
expect_all_refuse "includes itself"

echo "a loop is cut short, before this value outgrows OpenSSL's limit"
given_sample upstream 'grown = ' ".include $scratch/grows.cnf"
printf '%s\n' "grown = \${grown}$(printf '%0100d' 0)" ".include $scratch/grows.cnf" >grows.cnf
expect_refusal "includes itself" enable

echo "FIFOs, and a loop that branches"
mkdir pipes
mkfifo pipes/pipe.conf
echo "folder = $scratch/pipes" >variables.cnf
waiting=()

# expect_deadline COMMAND LINE...: each waits for seconds, so they run side by side.
expect_deadline() {
    local folder=$scratch/deadline-${#waiting[@]}
    local config=$folder/etc/openssl.cnf TMPDIR=$folder/etc
    mkdir "$folder"
    (
        cd "$folder"
        given_sample upstream "${@:2}"
        OPENSSL_CONF=$config expect_refusal 'OpenSSL does not finish reading ".include' "$1"
    ) &
    waiting+=($!)
}

for command in enable disable status can-remove; do
    expect_deadline $command ".include $scratch/pipes/pipe.conf"
done
expect_deadline enable ".include $scratch/pipes"
expect_deadline enable ".include $scratch/variables.cnf" $'.include \\' $'  ${folder}/pipe.conf\r'
unset OPENSSL_CONF_INCLUDE
expect_deadline enable ".pragma includedir:$scratch/pipes # a comment" '.include pipe.conf'
printf '.include %s\n' "$scratch/twice.cnf" "$scratch/twice.cnf" >twice.cnf
expect_deadline enable ".include $scratch/twice.cnf"
for process in "${waiting[@]}"; do
    wait "$process"
done

echo "what only looks like one of those"
mkdir quiet
mkfifo quiet/pipe.txt
printf '.include %s\n' "$scratch"/absent-{1..20}.cnf >hopeful.cnf
given_sample upstream "# .include $config" $'note = \\' ".include $config" '.include /dev/null' \
    ".include $scratch/absent.cnf" ".include $scratch/quiet" ".include $scratch/variables.cnf" \
    ".include $scratch/variables.cnf" ".include $scratch/hopeful.cnf"
setup enable
expect_skein
setup disable
expect_original
