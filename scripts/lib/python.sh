# shellcheck shell=sh
# For the Python package's tests and benchmark. It needs packages.sh.

export PIP_DISABLE_PIP_VERSION_CHECK=1

want_python_packages() {
    want_packages python3-dev python3-venv
}

# install_python_tools FOLDER REQUIREMENTS: a virtual environment, kept until the list changes.
install_python_tools() {
    cmp -s "$2" "$1/requirements.txt" || {
        say "installing $2 into $1"
        python3 -m venv --clear "$1" && "$1/bin/pip" install --quiet -r "$2" &&
            cp "$2" "$1/requirements.txt"
    } >&2
}

# has_python_package BUILD: it may have been configured before Python's headers were there.
has_python_package() {
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || return
    grep -q '^build python-package:' "$1/build.ninja" ||
        { ninja -C "$1" reconfigure >/dev/null && grep -q '^build python-package:' "$1/build.ninja"; }
}

# add_python_tests BUILD SOURCE: installs their tools in BUILD/python-tools, and adds the suite `python`.
add_python_tests() {
    if ! has_python_package "$1"; then
        echo "SKIP: the Python package needs Python 3.11 or later, and its headers"
    elif ! install_python_tools "$1/python-tools" "$2/python/tests/requirements.txt"; then
        echo "SKIP: the Python package's tests need pip, and PyPI"
    elif ! grep -qxF "python_tools = $1/python-tools" "$1/meson-private/cmd_line.txt"; then
        ninja -C "$1" build.ninja >/dev/null && meson configure "$1" "-Dpython_tools=$1/python-tools" &&
            ninja -C "$1" build.ninja >/dev/null
    fi
}
