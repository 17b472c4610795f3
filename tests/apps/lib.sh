# shellcheck shell=bash
# For tests of real programs. They run the manual's own recipes, so the two cannot drift apart.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"

PATH=$PATH:/usr/sbin:/sbin
LEGACY_CONF=$conf/seine-legacy.cnf
TWOFISH_OID=2b0601040181c52a0303
SERVER_SECONDS=60
servers=()

need_legacy_names() {
    $HAS_LEGACY_NAMES || skip "this build leaves legacy-names out"
}

with_legacy_names() {
    OPENSSL_CONF=$LEGACY_CONF "$@"
}

can_write_oids() {
    $HAS_LEGACY_NAMES && [[ $OPENSSL_VERSION == 3.* ]]
}

# From 4.1, CMS needs no NID.
cms_goes_by_oid() {
    [[ ! $(openssl version) =~ ^OpenSSL\ (3|4\.0)\. ]]
}

# A program that was not built with a sanitizer cannot load a module that was.
! grep -qE '__(a|t|m)san_init' "$OPENSSL_MODULES/seine.so" || skip "the module is sanitized"

# need_same_openssl PROGRAM COMMAND...: the command prints the OpenSSL version that PROGRAM runs on.
need_same_openssl() {
    local program=$1 text major minor
    shift
    text=$(OPENSSL_CONF=/dev/null "$@" 2>&1 | grep -vi 'header\|compiled') ||
        skip "$program has no OpenSSL"
    [[ $text =~ .*OpenSSL\ ([0-9]+)\.([0-9]+) ]] || skip "$program has no OpenSSL"
    IFS=. read -r major minor _ <<<"$OPENSSL_VERSION"
    ((BASH_REMATCH[1] == major && BASH_REMATCH[2] >= minor)) ||
        skip "$program runs on OpenSSL ${BASH_REMATCH[1]}.${BASH_REMATCH[2]}, and the module is for $OPENSSL_VERSION"
}

# need_same_libcrypto PROGRAM FILE: the same, for a program that does not print the version.
need_same_libcrypto() {
    [[ $(libcrypto_of "$2") -ef $(libcrypto_of "$OPENSSL") ]] || skip "$1 runs on another libcrypto"
}

libcrypto_of() {
    ldd "$1" | awk '/libcrypto\.so/ { print $3 }'
}

# prefix_of PROGRAM: /usr, or the same folder of a package that is only unpacked.
prefix_of() {
    dirname "$(dirname "$(command -v "$1")")"
}

# need_language node|php|python|ruby: sets $interpreter.
need_language() {
    interpreter=$1
    # Another python3 on the PATH may have its own libcrypto.
    [[ $1 != python ]] || interpreter=/usr/bin/python3
    need "$interpreter"
    case $1 in
    node) need_same_openssl Node node -p '"OpenSSL " + process.versions.openssl' ;;
    php) need_same_openssl PHP php --ri openssl ;;
    python) need_same_openssl Python "$interpreter" -c 'import ssl; print(ssl.OPENSSL_VERSION)' ;;
    ruby) need_same_openssl Ruby ruby -ropenssl -e 'puts OpenSSL::OPENSSL_LIBRARY_VERSION' ;;
    esac
}

# seine_names cipher|digest: every name but the OIDs, sorted and in lower case.
seine_names() {
    openssl list "-$1-algorithms" | sed -n 's/ @ seine$//p' | grep -oE '[A-Z][A-Z0-9-]+' |
        tr '[:upper:]' '[:lower:]' | LC_ALL=C sort
}

# Runs a recipe of shell commands, with or without prompts. Takes the same arguments.
follow() {
    recipe "$@" >recipe.txt
    eval "$(sed 's/^\$ //' recipe.txt)"
}

expect_text() {
    grep -qF -- "$2" "$1" || fail "no '$2' in $1:"$'\n'"$(cat "$1")"
}

expect_in_troubleshooting() {
    sed -n '/^## Troubleshooting/,$p' "$SEINE_SOURCE/docs/applications.md" >troubleshooting
    expect_text troubleshooting "$1"
}

# expect_documented_failure TEXT COMMAND...: as expect_failure, and the manual explains TEXT.
expect_documented_failure() {
    expect_in_troubleshooting "$1"
    expect_failure "$@"
}

# expect_twofish_oid COUNT < DER
expect_twofish_oid() {
    expect_equal "$(to_hex | grep -o "$TWOFISH_OID" | wc -l)" "$1" "uses of Twofish's OID"
}

expect_same_key() {
    local actual expected
    actual=$(openssl pkey -in "$1" -pubout)
    expected=$(openssl pkey -in "$2" -pubout)
    expect_equal "$actual" "$expected" "the key in $1"
}

# What the language recipes compute, by way of the command line.
skein_of_message() {
    printf message | openssl dgst -skein512 -binary | to_hex
}

# From Botan 2.19: Twofish-SIV under 32 zero bytes, with one empty associated string.
siv_of_message() {
    echo 014bf3904b662f61d0fff39190de238f238d3f76f9f8c8
}

hmac_of_message() {
    printf message | openssl mac -digest SKEIN-512-256 -macopt key:key -binary HMAC | to_hex
}

# Below the ephemeral range, and not in use now.
free_port() {
    local port
    while port=$((20000 + RANDOM % 12000)); do
        grep -qs ":$(printf %04X $port) " /proc/net/tcp /proc/net/tcp6 || break
    done
    echo $port
}

# start_server LOG COMMAND...: the server stops by itself even if this script is killed.
start_server() {
    local log=$1
    shift
    : >"$log"
    timeout $SERVER_SECONDS "$@" </dev/null >>"$log" 2>&1 &
    servers+=($!)
}

stop_servers() {
    ((${#servers[@]} > 0)) || return 0
    kill "${servers[@]}" 2>/dev/null || true
    wait "${servers[@]}" || true
    servers=()
}

trap 'stop_servers; cd / && rm -rf "$scratch"' EXIT

# wait_for LOG COMMAND...: until the command succeeds. LOG is shown if it never does.
wait_for() {
    local log=$1 tries
    shift
    for ((tries = 0; tries < 300; tries++)); do
        ! "$@" || return 0
        sleep 0.1
    done
    fail "still not true: $*"$'\n'"$(cat "$log")"
}

is_listening() {
    grep -q "0100007F:$(printf %04X "$1") 00000000:0000 0A" /proc/net/tcp
}

# Leaves key.pem under Twofish, certificate.pem, password, and server.cnf with Skein's PRNG.
prepare_tls_server() {
    if can_write_oids; then
        follow applications TLS console
    else
        cp "$SEINE_SOURCE/tests/apps/data/pkcs8.pem" key.pem
        echo 'a long passphrase' >password
        openssl req -x509 -key key.pem -passin file:password -subj /CN=localhost -out certificate.pem
    fi
    sed /^---/d key.pem | base64 -d | expect_twofish_oid 1
    { cat "$conf/seine.cnf" && recipe applications "Skein's PRNG" ini; } >server.cnf
    # If a server fails under this one, it does take its randomness from [random].
    sed s/SKEIN-512-PRNG/NO-SUCH-PRNG/ server.cnf >no-random.cnf
    sed '/^seine =/d; /^random = random/d' server.cnf >no-seine.cnf
}

# https_get PORT OPTION...: a stock client, which insists on certificate.pem.
https_get() {
    local port=$1
    shift
    printf 'GET / HTTP/1.0\r\n\r\n' | OPENSSL_CONF=/dev/null timeout 20 "$OPENSSL" s_client -quiet \
        -connect "127.0.0.1:$port" -CAfile certificate.pem -verify_return_error "$@"
}

xor_hex() {
    local i
    for ((i = 0; i < ${#1}; i += 2)); do
        printf %02x $((0x${1:i:2} ^ 0x${2:i:2}))
    done
}

# eax_seal CIPHER BLOCK_BYTES KEY NONCE AAD TEXT: prints the ciphertext and the tag. All is in hex.
# It is built from CMAC and CTR, so it shares nothing with the module's EAX.
eax_seal() {
    local cipher=$1 digits=$((2 * $2)) key=$3 counter header text body
    counter=$(cmac_of_hex "$cipher" "$key" "$(printf %0*d $digits 0)$4")
    header=$(cmac_of_hex "$cipher" "$key" "$(printf %0*d $digits 1)$5")
    text=$(from_hex "$6" | openssl enc "-$cipher-ctr" -K "$key" -iv "$counter" | to_hex)
    body=$(cmac_of_hex "$cipher" "$key" "$(printf %0*d $digits 2)$text")
    echo "$text$(xor_hex "$(xor_hex "$counter" "$header")" "$body")"
}

cmac_of_hex() {
    from_hex "$3" | openssl mac -cipher "$1-cbc" -macopt "hexkey:$2" -binary CMAC | to_hex
}
