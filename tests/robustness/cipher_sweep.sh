#!/usr/bin/env bash
# Every cipher goes through enc, CMAC, GMAC and key encryption: it works, or fails cleanly.
# shellcheck source=tests/robustness/sweep.sh
. "$SEINE_SOURCE/tests/robustness/sweep.sh"

# Those that the commands refuse, and those whose key is longer than they can hold.
readonly REFUSED='GCM|CCM|OCB|EAX|SIV|XTS|THREEFISH-1024-[A-Z]'

# Whole blocks of every cipher.
printf '%0256d' 7 >text
openssl ecparam -name prime256v1 -genkey -noout -out key.pem
openssl pkey -in key.pem -pubout -out public.pem

through_enc() {
    local options=("-$1" -pbkdf2 -iter 1 -pass pass:secret)
    [[ $1 != *WRAP ]] || options+=(-iv a6a6a6a6a6a6a6a6)
    [[ $1 != *WRAP-PAD ]] || options+=(-iv a65959a6)
    works_unless "$REFUSED" "$1" enc "${options[@]}" -in ../text -out sealed || return 0
    works enc -d "${options[@]}" -in sealed
    cmp -s out ../text || fail "$1 does not decrypt what it encrypted"
}

# What OpenSSL's CMAC and GMAC make of any other mode depends on its version, as with AES.
through_macs() {
    local bytes=64
    if [[ $1 =~ ^[A-Z]+-(80|128|192|256)- ]]; then
        bytes=$((BASH_REMATCH[1] / 8))
    fi
    local command=(mac -cipher "$1" -macopt "key:$(printf '%0*d' "$bytes" 1)" -binary -in ../text)
    case $1 in
    TWOFISH-*-CBC) works "${command[@]}" CMAC && expect_bytes 16 "$1" ;;
    TWINE-*-CBC) works "${command[@]}" CMAC && expect_bytes 8 "$1" ;;
    *-WRAP*) ! attempt "${command[@]}" CMAC || fail "CMAC took $1" ;;
    *) attempt "${command[@]}" CMAC || true ;;
    esac
    case $1 in
    *-GCM) works "${command[@]}" -macopt iv:twelve-bytes GMAC && expect_bytes 16 "$1" ;;
    *-EAX | *-GCM-SIV) attempt "${command[@]}" -macopt iv:twelve-bytes GMAC || true ;;
    esac
}

# seal PATTERN NAME ARGUMENT...: encrypts the key, unless refused for a name that matches.
seal() {
    works_unless "$@" -in ../key.pem -passout pass:secret -out sealed.pem || return
    grep -q ENCRYPTED sealed.pem || fail "the key is in the clear: $*"
}

expect_readable() {
    works pkey -in sealed.pem -passin pass:secret -pubout
    cmp -s out ../public.pem || fail "$1 gave back another key"
}

through_key_encryption() {
    local pkcs8=(pkcs8 -topk8 -v2 "$1" -iter 1) traditional=(pkey -traditional "-$1")
    local unfit="$REFUSED|ECB|LRW|WRAP|THREEFISH-.*-CBC" lacks_oid=.

    if seal . "$1" "${pkcs8[@]}"; then expect_readable "$1"; fi
    # Reading a traditional key needs the old name table.
    seal "$unfit" "$1" "${traditional[@]}" || true

    local -x OPENSSL_CONF=$SEINE_SOURCE/conf/seine-legacy.cnf
    [[ $has_legacy_names ]] || return 0
    if seal "$unfit" "$1" "${traditional[@]}"; then expect_readable "$1"; fi
    # Only OpenSSL 3 lets a provider's cipher have the NID that writing PKCS#8 needs.
    [[ $1 != TWOFISH-256-CBC || $version != 'OpenSSL 3.'* ]] || lacks_oid='^$'
    if seal "$lacks_oid" "$1" "${pkcs8[@]}"; then expect_readable "$1"; fi
}

through_all() {
    through_enc "$1"
    through_macs "$1"
    through_key_encryption "$1"
}

version=$(openssl version)
has_legacy_names=yes
[[ $(OPENSSL_CONF=$SEINE_SOURCE/conf/seine-legacy.cnf openssl list -providers -verbose) != *'leaves the feature out'* ]] ||
    has_legacy_names=
mapfile -t ciphers < <(listed cipher)
in_parallel 2 through_all "${ciphers[@]}"
