# shellcheck shell=bash
# Every test works on etc/openssl.cnf in its scratch folder, which OPENSSL_CONF names.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"

samples=$SEINE_SOURCE/tests/setup/samples
config=$scratch/etc/openssl.cnf
export OPENSSL_CONF=$config OPENSSL_CONF_INCLUDE=$samples TMPDIR=$scratch/tmp
unset SEINE_CPU SEINE_CONSTANT_TIME
mkdir "$TMPDIR" no-modules

setup() {
    "$SEINE_SETUP" "$@" >setup.out
}

# Makes its input the configuration, and keeps a copy as original.cnf.
given() {
    cat >original.cnf
    rm -rf etc
    mkdir etc
    cp original.cnf "$config"
}

# given_sample NAME [LINE...]: a sample, with more lines at its end.
given_sample() {
    given < <(cat "$samples/$1.cnf" && shift && { (($# == 0)) || printf '%s\n' "$@"; })
}

append() {
    printf '%s\n' "$@" >>"$config"
}

edit() {
    sed "$@" "$config" >edited.cnf
    ! cmp -s edited.cnf "$config" || fail "this edit changes nothing: $*"
    cat edited.cnf >"$config"
}

expect_output() {
    grep -qF -- "$1" setup.out || fail "no '$1' in:"$'\n'"$(cat setup.out)"
}

expect_providers() {
    expect_equal "$(openssl list -providers | sed -n 's/^  \([^ ]\)/\1/p' | sort | xargs)" "$*" \
        "active providers"
}

expect_skein() {
    expect_equal "$(openssl dgst -skein512 -r </dev/null | cut -c 1-16)" bc5b4c50925519c2 Skein
}

# expect_from_mock DIGEST
expect_from_mock() {
    expect_equal "$(openssl dgst "-$1" -r </dev/null)" "42 *stdin" "$1, which the mock should serve"
}

# For samples/oids.cnf.
last_step_runs() {
    openssl asn1parse -genstr OID:lastStep >/dev/null 2>&1
}

# A packager may build the module without them.
has_legacy_names() {
    OPENSSL_CONF=$SEINE_SOURCE/conf/seine-legacy.cnf openssl list -providers -verbose |
        grep 'legacy-names: [0-9]* entered' >/dev/null
}

# expect_trouble TEXT: status must fail, and print it.
expect_trouble() {
    local status=0
    setup status || status=$?
    expect_equal $status 1 "exit status for '$1'"
    expect_output "$1"
}

# expect_timing constant-time|tables: status must pass, and say that this is in force.
expect_timing() {
    setup status
    expect_equal "$(grep '^Seine loads: ' setup.out | grep -oE '; (constant-time|tables)')" "; $1"
}

expect_original() {
    cmp "$config" original.cnf || fail "the file differs from the original"
}

snapshot() {
    find etc "$TMPDIR" -type f -exec cksum {} + | sort
}

# expect_refusal TEXT ARGUMENT...: it must give that reason, and change and leave nothing.
expect_refusal() {
    local before
    before=$(snapshot)
    expect_failure "$1" "$SEINE_SETUP" "${@:2}"
    expect_equal "$(snapshot)" "$before" "files after a refusal"
}
