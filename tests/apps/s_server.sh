#!/bin/bash
# s_server with a Twofish-encrypted key, and Skein's PRNG as its randomness.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

prepare_tls_server
port=$(free_port)
command=$(recipe applications "Skein's PRNG" console)
read -ra arguments <<<"${command#* openssl }"
arguments=("${arguments[@]/8443/$port}")

OPENSSL_CONF=server.cnf start_server server.log "$OPENSSL" "${arguments[@]}" -naccept 2
wait_for server.log is_listening "$port"
for version in 2 3; do
    https_get "$port" "-tls1_$version" >page
    expect_text page "Protocol  : TLSv1.$version"
done
stop_servers

OPENSSL_CONF=server.cnf openssl list -random-instances >instances
expect_equal "$(grep -c 'SKEIN-512-PRNG @ seine' instances)" 3 "primary, public and private PRNGs"
OPENSSL_CONF=no-random.cnf expect_failure NO-SUCH-PRNG timeout 10 "$OPENSSL" "${arguments[@]}"
OPENSSL_CONF=no-seine.cnf expect_failure "private key" timeout 10 "$OPENSSL" "${arguments[@]}"
