# shellcheck shell=sh
# The .deb, a source archive, a clone and a meson subproject each give a working Seine.

tests/packaging/run
