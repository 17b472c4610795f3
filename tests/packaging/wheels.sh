#!/bin/bash
# wheels.sh FOLDER: installs the wheels that scripts/release wrote there, and runs the package's tests.
downloads=$(realpath "${1:?usage: $0 FOLDER}")
cd "$(dirname "$(readlink -f "$0")")/../.." || exit
export SEINE_SOURCE=$PWD PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1
OPENSSL=$(command -v openssl)
# shellcheck source=scripts/lib/systems.sh
. scripts/lib/systems.sh
# shellcheck source=tests/packaging/common.sh
. "$SEINE_SOURCE/tests/packaging/common.sh"

# Those that need neither the commands nor anything of POSIX.
tests=(test_hashes.py test_manual.py test_misuse.py test_threads.py)
python3 -m venv tools
tools/bin/pip install --quiet --target pytest colorama "$(grep ^pytest "$SEINE_SOURCE/python/tests/requirements.txt")"

tools/bin/pip install --quiet --no-index "$downloads"/seine_crypto-*-manylinux*.whl
expect_equal "$(objdump -p tools/lib/*/site-packages/seine_crypto/*.so | awk '$1 == "NEEDED" { print $2 }' |
    grep -v '^ld-linux')" libc.so.6 "what the Linux wheel imports"
PYTHONPATH=pytest tools/bin/python -m pytest --quiet "${tests[@]/#/$SEINE_SOURCE/python/tests/}"

# Wine 8 aborts when the module `platform` asks WMI, and gives Python standard streams only as pipes.
echo 'import sys; sys.modules["_wmi"] = None' >pytest/sitecustomize.py
export PYTHONPATH="Z:$PWD/pytest;Z:$PWD/windows"
windows_python() {
    : | on_windows python python.exe "$@" 2>&1 | cat
}
pip=$(echo "$(windows_programs python)"/Lib/ensurepip/_bundled/pip-*.whl)
windows_python "Z:$pip/pip" install --quiet --no-index --target windows "Z:$(echo "$downloads"/*-win_amd64.whl)"
imports=$(objdump -p windows/seine_crypto/_native.pyd | awk '/DLL Name:/ { print tolower($NF) }' | xargs)
[[ "$imports " =~ ^((advapi32|bcrypt|crypt32|kernel32|msvcrt|python3|user32|ws2_32)\.dll\ )+$ ]] ||
    fail "the Windows wheel needs more than Windows and Python have: $imports"
windows_python -m pytest --quiet "${tests[@]/#/Z:$SEINE_SOURCE/python/tests/}"

echo "the wheels work"
