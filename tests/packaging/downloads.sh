#!/bin/bash
# downloads.sh FOLDER: uses what scripts/release wrote there, with nothing but other people's OpenSSL.
downloads=$(realpath "${1:?usage: $0 FOLDER}")
cd "$(dirname "$(readlink -f "$0")")/../.." || exit
export SEINE_SOURCE=$PWD
OPENSSL=$(command -v openssl)
# shellcheck source=scripts/lib/systems.sh
. scripts/lib/systems.sh
# shellcheck source=tests/packaging/common.sh
. "$SEINE_SOURCE/tests/packaging/common.sh"

(cd "$downloads" && sha256sum --check --quiet SHA256SUMS)
expect_equal "$(cut -c 67- "$downloads/SHA256SUMS" | sort)" \
    "$(find "$downloads" -type f ! -name SHA256SUMS -printf '%P\n' | sort)" "the files in SHA256SUMS"
tar -xf "$downloads"/seine-*-linux-x86_64.tar.gz
unzip -q "$downloads"/seine-*-windows-x86_64.zip
linux=$(echo "$PWD"/seine-*-linux-x86_64) windows=$(echo "$PWD"/seine-*-windows-x86_64)

# expect_papers FOLDER COMMAND LICENCE...
expect_papers() {
    local licence
    grep -qaF "$lts_version" "$1/$2" || fail "$2 does not contain OpenSSL $lts_version"
    grep -qF "OpenSSL $lts_version" "$1/ABOUT.txt" || fail "ABOUT.txt does not name OpenSSL $lts_version"
    for licence in "${@:3}"; do
        [[ -s $1/licenses/$licence.txt ]] || fail "no licence for $licence"
    done
    expect_no_dead_links "$1"
}
expect_papers "$linux" seine OpenSSL musl
expect_papers "$windows" seine.exe OpenSSL MinGW-w64 GCC

imports_of() {
    objdump -p "$1" | awk '$1 == "NEEDED" || /DLL Name:/ { print tolower($NF) }' | sort | xargs
}
expect_equal "$(imports_of "$linux/seine")" "" "what seine imports"
expect_equal "$(imports_of "$linux/seine.so")" libc.so.6 "what seine.so imports"
for file in seine.exe skeinsum.exe seine.dll; do
    imports=$(imports_of "$windows/$file")
    [[ "$imports " =~ ^((advapi32|bcrypt|crypt32|kernel32|msvcrt|ntdll|shell32|user32|ws2_32)\.dll\ )+$ ]] ||
        fail "$file needs more than Windows has: $imports"
done

export OPENSSL_CONF=$linux/conf/seine.cnf OPENSSL_MODULES=$linux
expect_headline_commands
expect_system_settings
for version in 3.0.2 3.5 4.0; do
    OPENSSL=$(cached "linux-openssl-$version" install_from_conda linux-64 "openssl=$version")/bin/openssl
    openssl version | grep "Library: OpenSSL $version"
    expect_headline_commands
done

export OPENSSL_CONF=Z:$windows/conf/seine.cnf OPENSSL_MODULES=Z:$windows
openssl() {
    on_windows "openssl-$version" openssl.exe "$@"
}
for version in 3.5 4.0; do
    openssl version | grep "Library: OpenSSL $version"
    expect_headline_commands
done

# The commands, with no OpenSSL in reach. Each system opens and verifies what the other wrote.
export OPENSSL_CONF=/nowhere OPENSSL_MODULES=/nowhere
on_bare_windows() {
    "$under_wine" "$cache/nothing" "$windows/$1" "${@:2}"
}
seq 100000 >plain
echo 'a pässword' >password
for cipher in twofish threefish; do
    on_bare_windows seine.exe encrypt --cipher $cipher --password-file password --cost 12 -o $cipher.seine plain
    "$linux/seine" decrypt --password-file password $cipher.seine | cmp - plain
    "$linux/seine" encrypt --cipher $cipher --password-file password --cost 12 plain |
        on_bare_windows seine.exe decrypt --password-file password | cmp - plain
done
on_bare_windows skeinsum.exe plain | "$linux/skeinsum" -c
"$linux/skeinsum" --tree --tag plain | on_bare_windows skeinsum.exe -c
expect_equal "$(from_hex ff | "$linux/skeinsum" | cut -c-16)" 71b7bce6fe645222 skeinsum

echo "the downloads work"
