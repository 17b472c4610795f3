#!/bin/bash
# Builds from a clone, and installs the module where OpenSSL would not look for it.
# shellcheck source=tests/packaging/common.sh
. "$SEINE_SOURCE/tests/packaging/common.sh"

modules="$scratch/own modules"
clone_into source
configure source/build source --prefix="$scratch/prefix" -Dmodulesdir="$modules"
quietly meson install -C source/build
rm -rf source
[[ -f $modules/seine.so ]] || fail "-Dmodulesdir was not obeyed"
expect_own_commands "$scratch/prefix"
expect_cmake_project "$scratch/prefix"

# Without OPENSSL_MODULES, this works only if seine-setup writes the module's path.
export OPENSSL_CONF=$scratch/openssl.cnf
write_system_config "$OPENSSL_CONF"
cp "$OPENSSL_CONF" original.cnf
quietly prefix/bin/seine-setup enable
quietly prefix/bin/seine-setup status
expect_headline_commands

rm -r "$modules"
expect_openssl_without_seine
quietly prefix/bin/seine-setup disable
cmp "$OPENSSL_CONF" original.cnf || fail "disable did not restore the file"
