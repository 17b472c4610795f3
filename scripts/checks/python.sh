# shellcheck shell=sh
# The Python package: past 2 GiB, under the sanitizers, and installed by pip for each Python.
. scripts/lib/systems.sh
. scripts/lib/python.sh

export PYTHONDONTWRITEBYTECODE=1

use_test_build
has_python_package "$build" || skip "this needs Python 3.11 or later, and its headers"
tools=$build/python-tools
install_python_tools "$tools" python/tests/requirements.txt
compile python-package command/seine
export SEINE_COMMANDS="$build/command"
PYTHONPATH=$build/python "$tools/bin/pytest" --quiet -m slow

# run_core_tests PYTHON...: those that need only pytest, and start no other Python.
run_core_tests() {
    "$@" -m pytest --quiet --capture=sys python/tests/test_aead.py python/tests/test_ciphers.py \
        python/tests/test_hashes.py python/tests/test_large.py python/tests/test_manual.py \
        python/tests/test_misuse.py python/tests/test_threads.py
}

# sanitized RUNTIME ARGUMENT...: Python itself is not instrumented, and frees little at its end.
sanitized() {
    runtime=$(${CC:-cc} "-print-file-name=$1")
    shift
    LD_PRELOAD=$runtime PYTHONPATH=$build/python PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
        TSAN_OPTIONS=halt_on_error=1 "$tools/bin/python" "$@"
}

# The folders are those of the `sanitizers` check, so only the extension is left to compile.
use_address_sanitizer_build
has_python_package "$build"
compile python-package
run_core_tests sanitized libasan.so

use_thread_sanitizer_build
has_python_package "$build"
compile python-package
sanitized libtsan.so -m pytest --quiet --capture=sys python/tests/test_threads.py

# The control: without the lock in copy_context, that run must report the race.
mkdir -p "$build/control/seine_crypto"
cp python/seine_crypto/*.py python/native/*.c "$build/control/seine_crypto"
sed '/^static EVP_MAC_CTX \*copy_context/,/^}/{/_lock(/d;}' python/native/hash.c \
    >"$build/control/seine_crypto/hash.c"
# shellcheck disable=SC2046 # pkg-config gives a list of words
${CC:-cc} -fsanitize=thread -shared -fPIC -I. -Ilibrary/include "$build"/control/seine_crypto/*.c \
    library/layer/*.c "$build/library/libseine.a" $(pkg-config --cflags python3) \
    $(pkg-config --cflags --libs libcrypto) -o "$build/control/seine_crypto/_native.abi3.so"
sanitized libtsan.so -m pytest --quiet --capture=sys -o "pythonpath=$build/control" \
    python/tests/test_threads.py -k under_way 2>&1 | grep 'ThreadSanitizer: data race' >/dev/null ||
    { say "ThreadSanitizer missed a lock that was taken out" && exit 1; }

expect_only_the_package() {
    "$1" - <<'END'
from importlib.metadata import distribution, files

names = {str(file) for file in files("seine-crypto") if ".dist-info" not in str(file)}
expected = ["__init__.py", "_names.py", "_native.abi3.so", "_native.pyi", "py.typed"]
assert names == {f"seine_crypto/{name}" for name in expected}, names
assert "-abi3-" in distribution("seine-crypto").read_text("WHEEL")
END
}

# install_and_test PYTHON SOURCE: in a fresh virtual environment.
install_and_test() {
    say "installing $2 for $("$1" --version)"
    "$1" -m venv --clear "$scratch/environment"
    python=$scratch/environment/bin/python
    "$python" -m pip install --quiet --no-compile "$2" "$(grep ^pytest python/tests/requirements.txt)"
    expect_only_the_package "$python"
    run_core_tests "$python"
}

conda_python() {
    folder=$(cached "python-$1" install_from_conda "linux-$(uname -m | sed s/x86_//)" "python=$1")
    echo "$folder/bin/python"
}

# This lets go of the sanitizer's folder.
claim_folder build-check/pip
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
install_and_test python3 "git+file://$PWD"

command -v micromamba >/dev/null || skip "the other versions of Python need micromamba"
versions=3.14
! is_full_check || versions='3.11 3.12 3.13 3.14'
for version in $versions; do
    rm -rf "$scratch/source"
    git clone --quiet . "$scratch/source"
    python=$(conda_python "$version")
    install_and_test "$python" "$scratch/source"
    [ -z "$(git -C "$scratch/source" status --porcelain --ignored)" ] || { say "the build left files" && exit 1; }
done
