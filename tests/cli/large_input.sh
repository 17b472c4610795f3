#!/usr/bin/env bash
# Inputs past 4 GiB: positions carry on, and memory does not grow.
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"
[[ -x /usr/bin/time ]] || skip "GNU time is not installed"

# Prints the peak memory, in KiB, of encrypting this much.
peak_memory() {
    head -c "$1" /dev/zero |
        /usr/bin/time -f %M -o peak "$OPENSSL" enc -twofish-256-ctr -pbkdf2 -k secret | wc -c >length
    expect_equal "$(cat length)" $(($1 + 16)) "the output's length"
    cat peak
}

small=$(peak_memory $((10 << 20)))
large=$(peak_memory $(((4 << 30) + 5000)))
echo "10 MiB took $small KiB, and 4 GiB took $large KiB"
((large < small + 512)) || fail "memory grew with the input"

hash_of_zeros() {
    head -c $(((4 << 30) + 5000)) /dev/zero | openssl dgst "-$1" -binary | to_hex
}

# The first is Botan's answer. The second is from a plain loop over the leaves, on the portable kernel.
expect_equal "$(hash_of_zeros skein-512-256)" \
    bce84506e1d2871d41cae7ee283896ddb73704260306bcae4d2afc36aad77629 sequential
expect_equal "$(hash_of_zeros skein-512-256-tree)" \
    57ceb21c5780058ff8297eaddffbc50e80815072876b63d825c4d0600172889c tree
