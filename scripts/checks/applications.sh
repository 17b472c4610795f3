# shellcheck shell=sh
# Seine in real programs, which scripts/test skips unless they are installed.
. scripts/lib/builds.sh

want_packages botan iproute2 nodejs openvpn php-cli python3 ruby

# Installing nginx would start a public web server, so it is only unpacked.
if ! is_installed nginx && can_install; then
    programs=$PWD/build-check/programs
    mkdir -p "$programs"
    update_package_lists
    (cd "$programs" && apt-get -qq download nginx && dpkg-deb -x nginx_*.deb . && rm nginx_*.deb)
    PATH=$programs/usr/sbin:$PATH
fi
scripts/test --suite apps --suite setup
