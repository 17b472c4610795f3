# shellcheck shell=sh
# The downloads work, and a second run, which shares nothing with the first, gives the same bytes.
. scripts/lib/systems.sh

can_cross_compile || skip "this needs Debian on x86-64"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

scripts/release "$work/first"
tests/packaging/downloads.sh "$work/first"
tests/packaging/wheels.sh "$work/first"

git clone --quiet . "$work/another clone"
(
    export XDG_CACHE_HOME="$work/cache" CCACHE_DISABLE=1 TZ=JST-9
    umask 077
    mkdir -p "$XDG_CACHE_HOME/seine"
    cp "$cache/openssl-$lts_version.tar.gz" "$XDG_CACHE_HOME/seine"
    "$work/another clone/scripts/release" "$work/second"
)
diff -r "$work/first" "$work/second"
