#!/bin/bash
# Builds from a release archive, and installs with DESTDIR.
# shellcheck source=tests/packaging/common.sh
. "$SEINE_SOURCE/tests/packaging/common.sh"

clone_into source
configure source/build source
quietly meson dist -C source/build --no-tests
mkdir unpacked
tar -x -f source/build/meson-dist/seine-*.tar.xz -C unpacked --strip-components=1
rm -rf source

configure unpacked/build unpacked
DESTDIR=$scratch/root quietly meson install -C unpacked/build
rm -rf unpacked
expect_installed root /usr/local
expect_own_commands "$scratch/root/usr/local"
expect_library "$scratch/root" /usr/local

export OPENSSL_MODULES=$scratch/root$system_modules
for name in seine.cnf seine-legacy.cnf; do
    OPENSSL_CONF=$scratch/root/usr/local/share/seine/$name expect_headline_commands
    OPENSSL_CONF=$scratch/root/usr/local/share/seine/$name expect_system_settings
done
