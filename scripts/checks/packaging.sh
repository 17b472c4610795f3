# shellcheck shell=sh
# The .deb, a source archive and a clone each give a working Seine.

tests/packaging/run
