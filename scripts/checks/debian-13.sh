# shellcheck shell=sh
# The README's two commands, from the last commit, on a Debian 13 that has nothing else.
. scripts/lib/builds.sh

can_install || skip "this needs apt, and root or sudo"
system=$(mktemp -d)
trap 'as_root rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"

# The mounts exist only in these commands' own namespaces, so none is left when the folder goes.
as_root unshare --mount debootstrap --variant=minbase trixie "$system" >build-check/debootstrap.log ||
    { tail build-check/debootstrap.log && exit 1; }
git archive --prefix=seine/ HEAD | as_root tar -x -C "$system/root"
# pip there must trust what it trusts here, as behind a proxy.
[ ! -f "${PIP_CERT:-}" ] || {
    as_root cp "$PIP_CERT" "$system/root/pip.pem"
    printf '[global]\ncert = /root/pip.pem\n' | as_root tee "$system/etc/pip.conf" >/dev/null
}
as_root unshare --mount sh -eus "$system" <<'END'
mount --rbind "$1" "$1"
mount -t proc proc "$1/proc"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$1/dev/pts"
ln -sf pts/ptmx "$1/dev/ptmx"
exec env -i HOME=/root PATH=/usr/sbin:/usr/bin ${http_proxy:+"http_proxy=$http_proxy"} chroot "$1" sh -euxc '
    cd /root/seine
    scripts/try openssl dgst -skein512 README.md
    scripts/test --no-suite slow --timeout-multiplier 5' </dev/null
END
