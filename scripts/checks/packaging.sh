# shellcheck shell=sh
# The .deb and a clone each give a working Seine. A full check adds a source archive and a subproject.
. scripts/lib/builds.sh

is_full_check || set -- deb clone
tests/packaging/run "$@"
