#!/bin/bash
# A file crosses an OpenVPN tunnel, within network namespaces of this test's own.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

if [[ ${1:-} != --inside ]]; then
    for program in openvpn ip unshare nsenter; do
        need $program
    done
    need_same_openssl OpenVPN openvpn --version
    isolate=(unshare --net)
    ((EUID == 0)) || isolate+=(--map-root-user)
    "${isolate[@]}" ip tuntap add mode tun || skip "cannot make a tunnel in a network namespace"
    "${isolate[@]}" "$SEINE_SOURCE/tests/apps/openvpn.sh" --inside
    exit
fi

has_own_network() {
    [[ $(readlink "/proc/$1/ns/net") != "$(readlink /proc/self/ns/net)" ]]
}

# start_end NAME PEER ROLE LOCAL_PORT REMOTE_PORT
start_end() {
    cat - ciphers.conf >"$1.conf" <<END
dev $1
dev-type tun
local 127.0.0.1
lport $4
remote 127.0.0.1 $5
tls-$3
dh none
cert $1.crt
key $1.key
peer-fingerprint $(openssl x509 -in "$2.crt" -noout -fingerprint -sha256 | cut -d= -f2)
verb 3
END
    start_server "$1.log" openvpn --config "$1.conf"
}

# carry_file HEADING LOG_TEXT
carry_file() {
    recipe applications "$1" ini >ciphers.conf
    start_end far near server 1194 1195
    start_end near far client 1195 1194
    for end in far near; do
        wait_for $end.log grep -qF "$2" $end.log
    done

    # With one device moved away, the tunnel is the only route between the two addresses.
    start_server namespace.log unshare --net sh -c 'echo $$; exec sleep 60'
    wait_for namespace.log test -s namespace.log
    local holder
    holder=$(cat namespace.log)
    has_own_network "$holder" || fail "no second namespace"
    local in_far=(nsenter --target "$holder" --net)
    ip link set far netns "$holder"
    "${in_far[@]}" ip address add 192.0.2.1/30 dev far
    "${in_far[@]}" ip link set far up
    ip address add 192.0.2.2/30 dev near
    ip link set near up

    start_server web.log "${in_far[@]}" "$OPENSSL" s_server -accept 192.0.2.1:4433 -WWW \
        -cert far.crt -key far.key -naccept 1
    wait_for web.log grep -q ACCEPT web.log
    printf 'GET /payload HTTP/1.0\r\n\r\n' |
        timeout 30 "$OPENSSL" s_client -quiet -connect 192.0.2.1:4433 >received
    tail -c "$(wc -c <payload)" received | cmp - payload
    stop_servers
}

ip link set lo up
for end in far near; do
    openssl req -x509 -newkey ed25519 -noenc -subj /CN=$end -keyout $end.key -out $end.crt
done
openssl rand -out payload 1000000

carry_file "With GCM" "Data Channel: cipher 'TWOFISH-256-GCM'"
carry_file "With CBC and HMAC-Skein" "Data Channel: cipher 'TWOFISH-256-CBC', auth 'SKEIN-512-512'"
