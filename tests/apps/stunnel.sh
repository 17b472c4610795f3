#!/bin/bash
# stunnel first tries no password, and asks for one only if the error is OpenSSL's "bad decrypt".
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need stunnel
need script
need_same_openssl stunnel stunnel -version
prepare_tls_server
port=$(free_port)
backend=$(free_port)
recipe applications stunnel ini | sed "s/8443/$port/; s/8080/$backend/" >stunnel.conf

# It reads the password from a terminal, and drops what was typed before it asked.
mkfifo keyboard
exec 3<>keyboard
: >server.log
timeout $SERVER_SECONDS script -qfec 'exec stunnel stunnel.conf' /dev/null <keyboard >>server.log 2>&1 &
servers+=($!)
wait_for server.log grep -qi 'pass phrase' server.log
cat password >&3
wait_for server.log is_listening "$port"

OPENSSL_CONF=/dev/null timeout 20 "$OPENSSL" s_client -connect "127.0.0.1:$port" \
    -CAfile certificate.pem </dev/null >session 2>&1 || true
expect_text session "Verification: OK"
expect_text session "subject=CN"
