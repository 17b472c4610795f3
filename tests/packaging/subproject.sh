#!/bin/bash
# Builds the manual's program with Seine as a meson subproject.
# shellcheck source=tests/packaging/common.sh
. "$SEINE_SOURCE/tests/packaging/common.sh"

clone_into subprojects/seine
library_example >app.c
code_blocks meson <"$SEINE_SOURCE/docs/library.md" >meson.build
quietly meson setup build -Ddebug=false --force-fallback-for=seine
quietly meson compile -C build
OPENSSL_MODULES=/nowhere expect_library_example build/app

mkdir root
DESTDIR=$scratch/root quietly meson install -C build
expect_equal "$(find root ! -type d)" "" "what the subproject installed"
