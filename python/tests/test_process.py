"""The package beside the process's own OpenSSL, and its settings."""

import os
import subprocess
import sys

import seine_crypto
from support import seine

SKEIN_OF_NOTHING = seine_crypto.skein512().hexdigest()


def run(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def test_it_is_the_release_that_the_command_is():
    assert seine_crypto.__version__ in seine("--version").decode()


def test_a_configuration_cannot_break_it(tmp_path):
    config = tmp_path / "fips.cnf"
    config.write_text(
        "openssl_conf = c\n[c]\nalg_section = a\n[a]\ndefault_properties = fips=yes\n"
    )
    code = "import ssl, seine_crypto; print(seine_crypto.skein512().hexdigest())"
    assert run(code, OPENSSL_CONF=str(config)).stdout.strip() == SKEIN_OF_NOTHING


def test_it_leaves_the_configuration_and_the_default_context_to_python(tmp_path):
    config = tmp_path / "policy.cnf"
    config.write_text(
        "openssl_conf = c\n[c]\nssl_conf = s\n[s]\nsystem_default = d\n"
        "[d]\nOptions = -SessionTicket\n"
    )
    code = "import hashlib, ssl; print(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).options, "
    code += "sorted(hashlib.algorithms_available))"
    plain, alone = run(code, OPENSSL_CONF=os.devnull), run(code, OPENSSL_CONF=str(config))
    after = run("import seine_crypto; " + code, OPENSSL_CONF=str(config))
    assert plain.stdout != alone.stdout == after.stdout


def test_the_settings_apply():
    code = "import seine_crypto; print(seine_crypto.BUILD_INFO)"
    assert "Skein portable" in run(code, SEINE_CPU="portable").stdout
    assert run(code, SEINE_CONSTANT_TIME="").stdout.endswith("; constant-time\n")
    assert run(code, SEINE_CONSTANT_TIME="no").stdout.endswith("; tables\n")
    assert "ImportError: " in (error := run(code, SEINE_CPU="fastest").stderr)
    assert "SEINE_CPU" in error


def test_a_child_of_a_fork_works_while_other_threads_derive_keys():
    code = """
import os, signal, threading
from seine_crypto import Cipher, skein_pbkdf

def derive():
    while True:
        skein_pbkdf(b"password", bytes(8), 1, 8)

for _ in range(3):
    threading.Thread(target=derive, daemon=True).start()
for _ in range(80):
    if os.fork() == 0:
        signal.alarm(60)
        Cipher("twine-128-cbc", bytes(16))
        os._exit(0)
    assert os.wait()[1] == 0, "a child hung"
print("done")
"""
    result = run(code)
    assert result.stdout == "done\n", result.stderr


def test_freed_objects_keep_no_text():
    # Python's own allocator keeps a freed block readable, and hands it out next for that size.
    code = """
from ctypes import string_at
from seine_crypto import Cipher, skein512

text = b"a secret" * 6
hashes = [skein512(text) for _ in range(9)]
address, size = id(hashes[4]), hashes[4].__sizeof__()
assert text in string_at(address, size)
del hashes[4]
assert text not in string_at(address, size)

cipher = Cipher("twofish-256-ecb", bytes(32))
padded = cipher.encrypt(text)
blocks = [bytes([i]) * len(padded) for i in range(1, 200)]
address = id(blocks[-1]) + bytes.__basicsize__ - 1
del blocks[-1]
assert cipher.decrypt(padded) == text
assert not any(string_at(address, len(text)))
"""
    result = run(code, PYTHONMALLOC="pymalloc")
    assert result.returncode == 0, result.stderr


def test_it_can_be_imported_again():
    code = """
import gc, sys, seine_crypto
old = seine_crypto.skein512()
for name in [name for name in sys.modules if name.startswith("seine_crypto")]:
    del sys.modules[name]
import seine_crypto
gc.collect()
print(old.copy().hexdigest(), seine_crypto.skein512().hexdigest())
"""
    assert run(code).stdout.split() == [SKEIN_OF_NOTHING] * 2
