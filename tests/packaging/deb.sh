#!/bin/bash
# Builds the Debian package, and has dpkg install and remove it under a scratch root.
# shellcheck source=tests/packaging/common.sh
. "$SEINE_SOURCE/tests/packaging/common.sh"

root=$scratch/root
config=$root/usr/lib/ssl/openssl.cnf

scratch_dpkg() {
    dpkg --root="$root" --log="$scratch/dpkg.log" \
        --force-depends,not-root,bad-path,script-chrootless "$@"
}

clone_into source
(cd source && DEB_BUILD_OPTIONS="noautodbgsym ${DEB_BUILD_OPTIONS:-}" DEB_CFLAGS_STRIP=-g \
    quietly dpkg-buildpackage -b --no-sign)
expect_equal "$(git -C source status --porcelain)" "" "files that the build left unignored"
rm -rf source
package=$(echo seine_*.deb)

dpkg-deb --extract "$package" contents
expect_installed contents /usr
expect_equal "$(contents/usr/bin/seine-setup --version)" \
    "seine-setup $(dpkg-deb --field "$package" Version)" "version in debian/changelog"
dpkg-deb --field "$package" Depends | grep -q libssl || fail "no dependency on libcrypto"
quietly lintian --allow-root --fail-on error,warning "$package"
expect_own_commands "$scratch/contents/usr"
expect_library "$scratch/contents" /usr

manual=contents/usr/share/doc/seine
quietly cc $manual/examples/{aead,support}.c -lcrypto -o aead

write_system_config "$config"
cp "$config" original.cnf
mkdir -p "$root/var/lib/dpkg"
quietly scratch_dpkg --install "$package"
cmp "$config" original.cnf || fail "installing changed the configuration"

export OPENSSL_MODULES=$root$system_modules
OPENSSL_CONF=$root/usr/share/seine/seine.cnf expect_headline_commands
OPENSSL_CONF=$root/usr/share/seine/seine.cnf expect_system_settings
export OPENSSL_CONF=$config
expect_openssl_without_seine
quietly "$root/usr/bin/seine-setup" enable
expect_headline_commands

cp "$config" enabled.cnf
printf '[openssl_init]\nrandom = random\n[random]\nrandom = SKEIN-512-PRNG\n' >>"$config"
expect_failure "would break OpenSSL" scratch_dpkg --remove seine
expect_headline_commands

cp enabled.cnf "$config"
quietly scratch_dpkg --purge seine
[[ ! -e $OPENSSL_MODULES/seine.so ]] || fail "the module is still there"
expect_openssl_without_seine
