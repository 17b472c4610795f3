# shellcheck shell=sh
# Seine in real programs, which scripts/test skips unless they are installed.
. scripts/lib/builds.sh

want_packages botan iproute2 libwrap0 nodejs openvpn php-cli python3 ruby

# Installing these would start servers, so they are only unpacked.
programs=$PWD/build-check/programs
for package in nginx stunnel4; do
    if ! is_installed $package && can_install; then
        mkdir -p "$programs"
        update_package_lists
        (cd "$programs" && apt-get -qq download $package && dpkg-deb -x ./*.deb . && rm ./*.deb)
    fi
done
PATH=$programs/usr/bin:$programs/usr/sbin:$PATH
scripts/test --suite apps
scripts/test setup-node
