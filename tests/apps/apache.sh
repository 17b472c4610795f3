#!/bin/bash
# Apache's mod_ssl with a Twofish-encrypted key.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need apache2
modules=$(prefix_of apache2)/lib/apache2/modules
need_same_libcrypto Apache "$modules/mod_ssl.so"
prepare_tls_server
follow applications Apache console
port=$(free_port)

# If root starts Apache, its workers read the page as nobody.
mkdir pages
echo hello >pages/index.html
chmod a+rX . pages pages/index.html
cat - <(recipe applications Apache apache) >apache.conf <<END
LoadModule mpm_event_module "$modules/mod_mpm_event.so"
LoadModule authz_core_module "$modules/mod_authz_core.so"
LoadModule dir_module "$modules/mod_dir.so"
LoadModule ssl_module "$modules/mod_ssl.so"
Listen 127.0.0.1:$port
ServerName localhost
User nobody
Group nogroup
DefaultRuntimeDir .
PidFile apache.pid
ErrorLog /dev/stderr
DocumentRoot pages
END
apache=(apache2 -d "$PWD" -f apache.conf -D FOREGROUND)

start_server server.log "${apache[@]}"
wait_for server.log grep -q 'resuming normal operations' server.log
for version in 2 3; do
    https_get "$port" "-tls1_$version" >page
    expect_text page hello
done
stop_servers

OPENSSL_CONF=/dev/null expect_documented_failure "Pass phrase incorrect" timeout $SERVER_SECONDS "${apache[@]}"
