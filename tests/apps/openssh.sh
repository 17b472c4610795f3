#!/bin/bash
# A whole login with a Twofish-encrypted key, to a server that has no Seine.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need sshd
need ssh
need_same_libcrypto OpenSSH "$(command -v ssh)"
[[ ! -e $(prefix_of sshd)/lib/openssh/sshd-session ]] || skip "this sshd runs only where it is installed"
can_write_oids || skip "this OpenSSL cannot write the key"
[[ -z $(LD_PRELOAD=libnss_wrapper.so env true 2>&1) ]] || skip "libnss-wrapper is not installed"

echo 'a long passphrase' >password
printf '#!/bin/sh\ncat password\n' >askpass
chmod +x askpass
export SSH_ASKPASS=$PWD/askpass SSH_ASKPASS_REQUIRE=force
follow applications OpenSSH console
sed /^---/d id_twofish | base64 -d | expect_twofish_oid 1

# The server never runs as root, and its only account exists in a file of this test's own.
mkdir server
ssh-keygen -q -t ed25519 -N '' -f server/host_key
cp "$(command -v sshd)" id_twofish.pub server
owner=$EUID unprivileged=()
if ((EUID == 0)); then
    owner=65534 unprivileged=(setpriv --reuid="$owner" --regid="$owner" --clear-groups)
    chown -R "$owner" server
    chmod a+x .
fi
echo "user:x:$owner:$owner::$PWD/server:/bin/sh" >server/passwd
echo "user:x:$owner:" >server/group
port=$(free_port)
cat >server/config <<END
ListenAddress 127.0.0.1:$port
HostKey "$PWD/server/host_key"
AuthorizedKeysFile id_twofish.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
END
chmod a+r server/{passwd,group,config}
OPENSSL_CONF=/dev/null start_server server.log "${unprivileged[@]}" env LD_PRELOAD=libnss_wrapper.so \
    NSS_WRAPPER_PASSWD="$PWD/server/passwd" NSS_WRAPPER_GROUP="$PWD/server/group" \
    "$PWD/server/sshd" -D -e -f "$PWD/server/config"
wait_for server.log grep -q 'Server listening' server.log

echo "server $(cat server/host_key.pub)" >known_hosts
cat >client.conf <<END
HostName 127.0.0.1
Port $port
HostKeyAlias server
UserKnownHostsFile "$PWD/known_hosts"
StrictHostKeyChecking yes
IdentityAgent none
END

# These two fail with status 255, which would pass for a crash.
ssh() {
    timeout $SERVER_SECONDS ssh -F client.conf "$@" || return 1
}

print_public_key() {
    ssh-keygen -y -f id_twofish || return 1
}

# shellcheck disable=SC2016 # for the shell on the server
follow applications OpenSSH console 2 <<<'echo "hello, $USER"' >session
expect_text session 'hello, user'
expect_text server.log "ECDSA $(ssh-keygen -l -f id_twofish.pub | cut -d ' ' -f 2)"

export OPENSSL_CONF=/dev/null
expect_documented_failure "Permission denied (publickey)" follow applications OpenSSH console 2 </dev/null
expect_documented_failure "incorrect passphrase supplied" print_public_key
