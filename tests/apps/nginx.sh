#!/bin/bash
# nginx with a Twofish-encrypted key, and Skein's PRNG as the randomness of its forked workers.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need nginx
need_same_openssl nginx nginx -V
prepare_tls_server
port=$(free_port)
server=$(recipe applications nginx nginx)
cat >nginx.conf <<END
daemon off;
worker_processes 2;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    ${server/8443/$port}
}
END
nginx=(nginx -e stderr -p "$PWD" -c "$PWD/nginx.conf")

OPENSSL_CONF=$PWD/server.cnf start_server server.log "${nginx[@]}"
wait_for server.log is_listening "$port"
for version in 2 3 2 3; do
    https_get "$port" "-tls1_$version" >page
    expect_text page hello
done
stop_servers

OPENSSL_CONF=$PWD/no-random.cnf expect_failure NO-SUCH-PRNG "${nginx[@]}" -t
OPENSSL_CONF=$PWD/no-seine.cnf expect_documented_failure "cannot load certificate key" "${nginx[@]}" -t
