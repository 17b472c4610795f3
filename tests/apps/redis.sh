#!/bin/bash
# Redis with a Twofish-encrypted key.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need redis-server
need redis-cli
need_same_libcrypto Redis "$(command -v redis-server)"
prepare_tls_server
port=$(free_port)
recipe applications Redis ini | sed "s/6380/$port/; s/PASSWORD/\"$(cat password)\"/" >redis.conf
printf '%s\n' 'bind 127.0.0.1' 'port 0' 'save ""' 'tls-auth-clients no' 'logfile /dev/stderr' >>redis.conf

ask() {
    OPENSSL_CONF=/dev/null timeout $SERVER_SECONDS redis-cli -p "$port" --tls --cacert certificate.pem "$@"
}

start_server server.log redis-server ./redis.conf
wait_for server.log grep -q 'Ready to accept' server.log
expect_equal "$(ask set greeting hello && ask get greeting)" $'OK\nhello'
stop_servers

OPENSSL_CONF=/dev/null expect_documented_failure "Failed to load private key" \
    timeout $SERVER_SECONDS redis-server ./redis.conf
