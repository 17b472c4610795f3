#!/bin/bash
# Stored keys of Botan's open in pkey and in a server. Their ciphers write nothing.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

data=$SEINE_SOURCE/tests/apps/data
password='pass:a long passphrase'
public_key=$(openssl x509 -in "$data/certificate.pem" -noout -pubkey)
openssl pkey -in "$data/pkcs8.pem" -passin "$password" -out key.pem
openssl req -x509 -key key.pem -subj /CN=localhost -out certificate.pem

for key in "$data"/botan/{twofish-gcm,twofish-siv,threefish-512-cbc}-{pbkdf2,scrypt}.pem; do
    for OPENSSL_CONF in "$conf/seine-legacy.cnf" "$conf/seine.cnf"; do
        expect_equal "$(openssl pkey -in "$key" -passin "$password" -pubout)" "$public_key" "$key"
        expect_failure "bad decrypt" openssl pkey -in "$key" -passin pass:wrong
    done

    port=$(free_port)
    start_server server.log "$OPENSSL" s_server -accept "127.0.0.1:$port" -www -naccept 1 \
        -cert certificate.pem -key "$key" -pass "$password"
    wait_for server.log is_listening "$port"
    https_get "$port" >page
    expect_text page "200 ok"
    stop_servers
done
expect_failure "memory limit exceeded" openssl pkey -in "$data/botan/large-scrypt.pem" -passin "$password"

# expect_nothing_written ARGUMENT...
expect_nothing_written() {
    rm -f written
    expect_failure '' openssl "$@" -in key.pem -out written
    # enc writes its salt first.
    [[ ! -s written || $(stat -c %s written) == 16 ]] || fail "something was written by: $*"
}

for oid in 1.3.6.1.4.1.25258.3.{102,4.5,2}; do
    for OPENSSL_CONF in "$conf/seine.cnf" "$conf/seine-legacy.cnf"; do
        expect_nothing_written pkcs8 -topk8 -v2 "$oid" -passout pass:word
        expect_nothing_written pkey "-$oid" -passout pass:word
        expect_nothing_written pkey "-$oid" -traditional -passout pass:word
        expect_nothing_written enc "-$oid" -pbkdf2 -pass pass:word
        expect_nothing_written cms -encrypt "-$oid" -recip certificate.pem
    done
done
