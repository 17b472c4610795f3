#!/bin/bash
# examples/ticket_server.c
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

[[ -x $EXAMPLES/ticket-server ]] || skip "libssl is not installed"
openssl req -x509 -newkey ed25519 -noenc -subj /CN=localhost -keyout key.pem -out certificate.pem
keys=$(openssl rand -hex 80)

# start_ticket_server HEX_KEYS CONNECTIONS
start_ticket_server() {
    from_hex "$1" >ticket.keys
    start_server server.log "$EXAMPLES/ticket-server" certificate.pem key.pem ticket.keys "$2"
    wait_for server.log test -s server.log
    port=$(cat server.log)
}

# The client sends nothing, so that the server's close cannot turn into a reset.
connect() {
    OPENSSL_CONF=/dev/null timeout 20 "$OPENSSL" s_client -quiet -connect "127.0.0.1:$port" "$@" </dev/null
}

# A ticket is the key's name, the IV, the encrypted session and the HMAC of those.
expect_twofish_and_skein() {
    local session ticket
    session=$(sed /^---/d "$1" | base64 -d | to_hex)
    [[ $session =~ 04(81(..)|82(....))(${keys:0:32}.*) ]] || fail "no ticket in $1"
    ticket=${BASH_REMATCH[4]:0:2*0x${BASH_REMATCH[2]}${BASH_REMATCH[3]}}
    expect_equal "${ticket: -64}" "$(from_hex "${ticket:0:-64}" |
        openssl mac -digest SKEIN-512-256 -macopt "hexkey:${keys:32:64}" -binary HMAC | to_hex)"
    from_hex "${ticket:64:-64}" |
        openssl enc -d -twofish-256-cbc -K "${keys:96}" -iv "${ticket:32:32}" -out session.der
    openssl sess_id -inform DER -in session.der -noout
}

start_ticket_server "$keys" 4
for version in tls1_2 tls1_3; do
    expect_equal "$(connect -$version -sess_out $version.pem)" "new session"
    expect_equal "$(connect -$version -sess_in $version.pem)" "resumed session"
    expect_twofish_and_skein $version.pem
done
wait "${servers[@]}"
servers=()

start_ticket_server "${keys:0:32}$(openssl rand -hex 32)${keys:96}" 1
expect_equal "$(connect -tls1_3 -sess_in tls1_3.pem)" "new session" "under another MAC key"
