#!/usr/bin/env bash
# Every digest goes through dgst, HMAC, PBKDF2, HKDF and enc, and every MAC, KDF and generator
# through its command: it works, or fails cleanly.
# shellcheck source=tests/robustness/sweep.sh
. "$SEINE_SOURCE/tests/robustness/sweep.sh"

# Newer hosts keep an XOF out of HMAC.
readonly XOF='XOF|1024-1024'

printf '%0300d' 7 >text
openssl genpkey -algorithm EC -pkeyopt group:P-256 -out key.pem

digest_size() {
    if [[ $1 =~ ^SKEIN-[0-9]+-([0-9]+) ]]; then
        echo $((BASH_REMATCH[1] / 8))
    elif [[ $1 == SKEIN-256-XOF ]]; then
        echo 32
    else
        echo 64
    fi
}

through_digest_users() {
    local size kdf options=(-aes-128-ctr -md "$1" -pass pass:secret)
    size=$(digest_size "$1")

    works_unless "$XOF" "$1" dgst "-$1" -binary ../text && expect_bytes "$size" "$1"
    if [[ $1 =~ $XOF ]]; then
        works dgst "-$1" -xoflen 128 -binary ../text
        expect_bytes 128 "$1"
        # Signatures and HMAC finish a digest into 64 bytes, so `xoflen` must not reach them.
        ! attempt dgst "-$1" -xoflen 128 -sign ../key.pem ../text || fail "$1 signs 128 bytes"
        ! attempt dgst "-$1" -sigopt xoflen:128 -sign ../key.pem ../text || fail "$1 takes -sigopt"
        ! attempt dgst "-$1" -xoflen 128 -hmac secret ../text || fail "$1 gives a long HMAC"
    fi
    works_unless "$XOF" "$1" dgst "-$1" -hmac secret -binary ../text && expect_bytes "$size" "$1"
    works_unless "$XOF" "$1" mac -digest "$1" -macopt "key:$(cat ../text)" -binary -in ../text HMAC &&
        expect_bytes "$size" "HMAC-$1"
    for kdf in 'pass:secret PBKDF2' 'key:secret HKDF'; do
        works_unless "$XOF" "$1" kdf -keylen 200 -binary -kdfopt "digest:$1" -kdfopt salt:eight-or-more \
            -kdfopt "${kdf% *}" "${kdf#* }" && expect_bytes 200 "${kdf#* } with $1"
    done
    if works_unless "$XOF" "$1" enc "${options[@]}" -in ../text -out sealed; then
        works enc -d "${options[@]}" -in sealed
        cmp -s out ../text || fail "enc -md $1 does not decrypt what it encrypted"
    fi
}

through_mac() {
    [[ $1 =~ [0-9]+ ]]
    local size=$((BASH_REMATCH[0] / 8))
    works mac -macopt "key:$(printf '%0*d' "$size" 1)" -binary -in ../text "$1"
    case $1 in
    TWOFISH-*) size=16 ;;
    TWINE-*) size=8 ;;
    esac
    expect_bytes "$size" "$1"
    ! attempt mac -in ../text "$1" || fail "$1 works without a key"
}

through_kdf() {
    local options=(-kdfopt key:secret)
    [[ $1 != *PBKDF ]] || options=(-kdfopt pass:secret -kdfopt salt:eight-or-more -kdfopt iter:9)
    works kdf -keylen 200 -binary "${options[@]}" "$1"
    expect_bytes 200 "$1"
    ! attempt kdf -keylen 200 "$1" || fail "$1 works without a key"
}

through_rand() {
    printf '.include %s\n[openssl_init]\nrandom = random\n[random]\nrandom = %s\n' \
        "$OPENSSL_CONF" "$1" >random.cnf
    OPENSSL_CONF=random.cnf works rand 70000
    expect_bytes 70000 "$1"
}

mapfile -t names < <(listed digest)
in_parallel 2 through_digest_users "${names[@]}"
mapfile -t names < <(listed mac)
in_parallel 2 through_mac "${names[@]}"
mapfile -t names < <(listed kdf)
in_parallel 2 through_kdf "${names[@]}"
mapfile -t names < <(openssl list -random-generators | awk '/ @ seine$/ { print $1 }')
in_parallel 2 through_rand "${names[@]}"
