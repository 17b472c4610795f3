#!/bin/bash
# Postfix with session tickets under Twofish and with Skein fingerprints, in a chroot as on Debian.
# It has no queue manager and no transport, so it can deliver nothing.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need postfix
need_legacy_names
((EUID == 0)) || skip "this needs root"
libraries=$(prefix_of postfix)/lib/postfix
need_same_libcrypto Postfix "$libraries/libpostfix-tls.so"
export MAIL_CONFIG=$PWD LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

for name in server laptop stranger; do
    openssl req -x509 -newkey ed25519 -noenc -subj /CN=$name -keyout $name.key -out $name.pem
done
mkdir -p data queue/{incoming,pid,private,public}
chown daemon data queue/{incoming,private,public}
chmod a+x . queue
port=$(free_port)
cat >master.cf <<END
127.0.0.1:$port inet n - y - - smtpd
anvil unix - - y - 1 anvil
cleanup unix n - y - 0 cleanup
rewrite unix - - y - - trivial-rewrite
tlsmgr unix - - y - 1 tlsmgr
postlog unix-dgram n - n - 1 postlogd
END

# configure N: a main.cf with the manual's Nth block.
configure() {
    cat - <(recipe applications Postfix ini "$1") >main.cf <<END
compatibility_level = 3.6
daemon_directory = $libraries/sbin
shlib_directory = $libraries
meta_directory = $PWD
data_directory = $PWD/data
queue_directory = $PWD/queue
mail_owner = daemon
setgid_group = bin
import_environment = $(postconf -dh import_environment) LD_LIBRARY_PATH
maillog_file = /dev/stdout
myhostname = mail.example
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mydestination =
mynetworks =
alias_maps =
local_recipient_maps =
smtpd_forbid_unauth_pipelining = no
smtpd_peername_lookup = no
smtpd_tls_security_level = may
smtpd_tls_chain_files = $PWD/server.key $PWD/server.pem
END
}

pass_variables() {
    follow applications Postfix console 2
}

is_port_free() {
    ! is_listening "$port"
}

# The master process does not wait for its children, which hold the port too.
stop_postfix() {
    stop_servers
    wait_for server.log is_port_free
}

restart() {
    stop_postfix
    # Postfix waits for a file that has only just changed.
    touch -d '1 minute ago' main.cf master.cf clients
    start_server server.log "$libraries/sbin/master" -s
    wait_for server.log grep -q 'daemon started' server.log
}

# offer_mail OPTION...: a stock client asks to relay a message. The answers go to the file session.
offer_mail() {
    printf '%s\r\n' 'EHLO client.example' 'MAIL FROM:<>' 'RCPT TO:<someone@elsewhere.example>' QUIT |
        OPENSSL_CONF=/dev/null timeout $SERVER_SECONDS "$OPENSSL" s_client -starttls smtp -ign_eof \
            -connect "127.0.0.1:$port" -CAfile server.pem -verify_return_error "$@" >session 2>&1 || true
}

# expect_second_session New|Reused
expect_second_session() {
    for version in 2 3; do
        offer_mail "-tls1_$version" -sess_out "ticket$version"
        expect_text session 'New, TLS'
        # Without tickets, TLS 1.3 leaves nothing to offer.
        [[ ! -e ticket$version ]] || offer_mail "-tls1_$version" -sess_in "ticket$version"
        expect_text session "$1, TLSv1.$version"
        rm -f "ticket$version"
    done
}

expect_logged() {
    expect_in_troubleshooting "$1"
    wait_for server.log grep -qF -- "$1" server.log
}

follow applications Postfix console 1

echo "tickets, which need no legacy names"
configure 1
pass_variables
sed -i s/seine-legacy.cnf/seine.cnf/ main.cf
restart
expect_second_session Reused

echo "tickets, when Postfix clears the variables"
configure 1
restart
expect_second_session New
expect_logged "session tickets disabled"

echo "fingerprints"
configure 2
pass_variables
restart
offer_mail -cert laptop.pem -key laptop.key
expect_text session '250 2.1.5 Ok'
offer_mail -cert stranger.pem -key stranger.key
expect_text session 'Relay access denied'

echo "fingerprints, without legacy names and without Seine"
for configuration in "$conf/seine.cnf" /dev/null; do
    configure 2
    pass_variables
    sed -i "s|=[^=]*seine-legacy.cnf|=$configuration|" main.cf
    restart
    offer_mail -cert laptop.pem -key laptop.key
    expect_text session 'no peer certificate available'
    expect_logged "disabling TLS support"
done
stop_postfix
