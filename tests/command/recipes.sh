#!/usr/bin/env bash
# Runs the commands of docs/recipes.md, as printed there, on what other programs wrote. The
# argument is `frozen`, for the samples in data/, or `disk`, for those in the vectors' folder.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"
PATH=$(dirname "$OPENSSL"):$PATH

# recipe HEADING: runs the `bash` block under it.
recipe() {
    sed -n "/^##* $1\$/,/^##* /p" "$SEINE_SOURCE/docs/recipes.md" | code_blocks bash >commands
    [[ -s commands ]] || fail "no commands under $1"
    rm -f plain.img
    bash -eu -o pipefail commands || fail "$1"
}

frozen_samples() {
    local name hex text='Written by another program, and read by Seine.'
    while read -r name hex; do
        from_hex "$hex" >"$name"
    done <"$data/other-programs.txt"

    IV=$(counting_hex 128 12) AAD=$(counting_hex 192 5) recipe 'GCM and EAX' >opened
    expect_equal "$(cat opened)" "$text"$'\n'"$text"
    SALT=$(counting_hex 32 8) recipe PBEWithSHAAndTwofish-CBC | cmp - <(echo "$text")
    recipe "Perl's Crypt::CBC" | cmp - <(echo "$text")
    IV=$(counting_hex 128 16) recipe mcrypt | cmp - <(echo "$text")
    from_hex "$(counting_hex 0 128)" >key
    IV=$(counting_hex 128 128) TWEAK=$(counting_hex 64 16) recipe 'Padded Threefish' |
        cmp - <(echo "$text")

    # The Skein paper's message of one byte, in FreeBSD's two formats.
    from_hex ff >file
    hex=0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2
    echo "Skein256 (file) = $hex" >CHECKSUM
    echo "$hex file" >CHECKSUM.reversed
    expect_equal "$(recipe "FreeBSD's manifests")" $'file: OK\nfile: OK'
}

# field FILE PATTERN NAME: from the record that matches.
field() {
    awk -v RS= "/$2/" "$real/$1" | sed -n "s/^$3 = //p"
}

disk_samples() {
    local real=$SEINE_VECTORS/real lrw=$SEINE_VECTORS/linux/lrw.txt pair
    [[ -d $real && -f $lrw ]] || skip "$real or $lrw is missing"

    for pair in xts-plain64:XTS cbc-essiv-sha256:ESSIV; do
        from_hex "$(field luks_keys.txt "${pair%:*}" Key)" >volume.key
        cat <(head -c 2M /dev/zero) "$real/generated_qemu_luks_${pair%:*}.bin" >luks.img
        recipe "LUKS with ${pair#*:}"
        sample 4096 | cmp - plain.img
    done

    from_hex "$(field keys.txt 'Offset = 512' Key)" >volume.key
    cp "$real/cryptsetup_tc_3-ripemd160-xts-twofish.img" volume.tc
    OFFSET=512 recipe 'TrueCrypt 5 and later'
    expect_equal "$(head -c 512 plain.img | sha256sum | cut -c-64)" \
        "$(field keys.txt 'Offset = 512' PlaintextSHA256)"

    # Linux's vector of a whole sector starts at block 1, as a volume's data does.
    local key text sector
    read -r _ key _ text sector < <(grep -E '^TWOFISH-256-LRW .* iv=0{31}1 in=\w{1024} ' "$lrw")
    from_hex "${key#*=}" >volume.key
    cat <(head -c 512 /dev/zero) <(from_hex "${sector#*=}") >volume.tc
    recipe 'TrueCrypt 4.1 to 4.3'
    expect_equal "$(to_hex <plain.img)" "${text#*=}"
}

"$1_samples"
