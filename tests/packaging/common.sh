# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
. "$SEINE_SOURCE/tests/support/shell.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"

# Nothing may come from the checkout, or from this system's configuration.
export OPENSSL_CONF=/dev/null SEINE_SYSTEM_ROOT=/nowhere
unset OPENSSL_MODULES DESTDIR
system_modules=$(openssl info -modulesdir)

quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "$*"$'\n'"$(tail -n 40 "$scratch/log")"
}

clone_into() {
    quietly git clone "file://$SEINE_SOURCE" "$1"
}

# Debug information only slows these builds down.
configure() {
    quietly meson setup "$@" -Dtests=disabled -Ddebug=false
}

# expect_installed ROOT PREFIX: exactly these files, and so no system configuration.
expect_installed() {
    local root=$1 prefix=$2 page expected
    expected=$(
        echo "$system_modules/seine.so"
        printf '%s\n' "$prefix"/{bin/{seine,skeinsum,seine-setup},share/seine/seine{,-legacy}.cnf} \
            "$prefix"/{include/seine.h,lib/{libseine.a,pkgconfig/seine.pc}} \
            "$prefix"/share/bash-completion/completions/{seine,skeinsum}
        git -C "$SEINE_SOURCE" ls-tree --name-only HEAD:docs/man | grep '\.[1-8]$' |
            while read -r page; do echo "$prefix/share/man/man${page##*.}/$page"; done
    )
    expect_equal "$(find "$root" ! -type d ! -path '*/share/doc/seine/*' -printf '/%P\n' |
        sed -E 's,\.gz$,,; s,/lib(64|/[^/]*-linux-[^/]*)/(libseine|pkgconfig),/lib/\2,' |
        sort)" "$(sort <<<"$expected")" "installed files"
    expect_manual "$root" "$prefix"
}

# expect_manual ROOT PREFIX: its links work, and each manual page points to pages that are there.
expect_manual() {
    local docs=$2/share/doc/seine/docs page text name
    expect_no_dead_links "$1${docs%/*}"
    for page in "$1$2"/share/man/man?/*; do
        text=$(gzip -dcf "$page" | sed -n 's/\\-/-/g; /^\.SH SEE ALSO/,$p')
        [[ "$text " == *" $docs"[[:space:]]* ]] || fail "$page does not name $docs"
        while read -r name; do
            [[ -f $1$docs/$name ]] || fail "$page names $name, which is missing"
        done < <(grep -oE '[a-z-]+\.md' <<<"$text")
    done
}

# The answers are from the Twofish paper's 256-bit test, and the Skein paper's one-byte message.
expect_headline_commands() {
    local key=0123456789abcdeffedcba987654321000112233445566778899aabbccddeeff
    local zeros=00000000000000000000000000000000
    local digest=71b7bce6fe6452227b9ced6014249e5bf9a9754c3ad618ccc4e0aae16b316cc8
    digest+=ca698d864307ed3e80b6ef1570812ac5272dc409b5a012df2a579102f340617a

    expect_equal "$(from_hex $zeros | openssl enc -twofish-256-cbc -K $key -iv $zeros -nopad |
        to_hex)" 37527be0052334b89f0cfccae87cfa20 Twofish
    expect_equal "$(echo hello | openssl enc -twofish-256-cbc -pbkdf2 -k secret |
        openssl enc -d -twofish-256-cbc -pbkdf2 -k secret)" hello "Twofish with a password"
    expect_equal "$(from_hex ff | openssl dgst -skein512 -binary | to_hex)" $digest Skein
}

# Under $OPENSSL_CONF, the TLS policy of a stand-in for the system's file still applies.
expect_system_settings() {
    local -x SEINE_SYSTEM_ROOT=$scratch/system
    local folder
    folder=$SEINE_SYSTEM_ROOT$(openssl info -configdir)
    mkdir -p "$folder"
    printf '%s\n' 'openssl_conf = openssl_init' 'openssl_init::ssl_conf = tls' 'tls::system_default = policy' \
        'policy::CipherString = AES256-SHA' >"$folder/openssl.cnf"
    expect_equal "$(openssl ciphers -s -tls1_2)" AES256-SHA "the system's TLS policy"
}

# expect_own_commands PREFIX: they need neither the module nor a configuration.
expect_own_commands() {
    local -x PATH=$1/bin:$PATH OPENSSL_CONF=/dev/null OPENSSL_MODULES=/nowhere
    seine decrypt --password-file <(echo example) \
        "$SEINE_SOURCE/tests/command/data/twofish_password_65536.seine" >opened
    skeinsum opened | skeinsum -c --quiet
    expect_equal "$(from_hex ff | skeinsum | cut -c-16)" 71b7bce6fe645222 skeinsum
}

# expect_library ROOT PREFIX: the manual's program builds as C, as C++ and into a shared library.
expect_library() {
    local -x OPENSSL_CONF=/dev/null OPENSSL_MODULES=/nowhere
    local archive flags
    archive=$(find "$1$2" -name libseine.a)
    expect_equal "$(nm -g --defined-only --format=just-symbols "$archive" | grep -v -e : -e '^$')" \
        seine_provider_init "the library's global symbols"

    read -ra flags < <(PKG_CONFIG_PATH=${archive%/*}/pkgconfig pkg-config --cflags --libs seine \
        --define-variable=prefix="$1$2")
    library_example | tee app.c >app.cpp
    quietly cc -std=c99 -Wall -Wextra -pedantic -Werror app.c "${flags[@]}" -o in-c
    quietly c++ -Wall -Wextra -pedantic -Werror app.cpp "${flags[@]}" -o in-cpp
    quietly cc -shared -fPIC -Wl,-z,text,-z,defs app.c "${flags[@]}" -o libapp.so
    expect_library_example ./in-c
    expect_library_example ./in-cpp

    # The manual's other way to load it: by a configuration, here with no module to be found.
    sed "s|OSSL_PROVIDER \*seine = .*|if (!OSSL_LIB_CTX_load_config(library, \"$1$2/share/seine/seine.cnf\"))\\
        return 1; OSSL_PROVIDER *seine = OSSL_PROVIDER_available(library, \"seine\")\\
        ? OSSL_PROVIDER_load(library, \"seine\") : NULL;|" app.c >configured.c
    quietly cc configured.c "${flags[@]}" -o configured
    expect_library_example ./configured

    expect_kdf_example "${flags[@]}"
}

# expect_kdf_example FLAG...: the answer is PySkein's, for a key of zeros and that key identifier.
expect_kdf_example() {
    recipe library 'Derive a key' c >derive.c
    cat >>derive.c <<'END'
#include <openssl/provider.h>
#include <seine.h>
#include <stdio.h>
int main(void)
{
    const unsigned char master[32] = {0};
    unsigned char subkey[32];
    return !(OSSL_PROVIDER_add_builtin(NULL, "seine", seine_provider_init) &&
             OSSL_PROVIDER_load(NULL, "seine") && derive(NULL, master, "encryption", subkey, 32) &&
             fwrite(subkey, 32, 1, stdout));
}
END
    quietly cc -std=c99 -Wall -Wextra -pedantic -Werror derive.c "$@" -o derive
    expect_equal "$(./derive | to_hex)" a8584a3f586aebf98481edce59ef2c24ea782a63368f5542a4808dea3e29b58e
}

# expect_cmake_project PREFIX
expect_cmake_project() {
    mkdir project
    library_example >project/app.c
    recipe library 'With CMake' cmake >project/CMakeLists.txt
    PKG_CONFIG_PATH=$(dirname "$(find "$1" -name seine.pc)") quietly cmake -G Ninja -S project -B project/build
    quietly cmake --build project/build
    OPENSSL_MODULES=/nowhere expect_library_example project/build/app
}

expect_openssl_without_seine() {
    expect_failure skein512 openssl dgst -skein512 /dev/null
    quietly openssl req -x509 -newkey ed25519 -noenc -subj /CN=test -keyout key.pem -out cert.pem
    quietly openssl verify -CAfile cert.pem cert.pem
}

# With config_diagnostics, so that OpenSSL would stop at any error.
write_system_config() {
    mkdir -p "$(dirname "$1")"
    cp "$SEINE_SOURCE/tests/setup/samples/upstream.cnf" "$1"
}
