"""examples/python/keepass.py."""

import runpy
import subprocess
import sys

from pykeepass import PyKeePass
from pykeepass.kdbx_parsing import common

from support import SOURCE, published

EXAMPLE = SOURCE / "examples/python/keepass.py"


def titles(path, password):
    command = [sys.executable, EXAMPLE, path]
    result = subprocess.run(command, input=password, capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


def test_it_lists_a_real_database():
    database = published("real/generated_pykeepass_twofish.kdbx")
    assert titles(database, "example\r\n") == (0, "site\n")
    assert titles(database, "wrong") == (1, f"keepass.py: '{database}': the password is wrong\n")


def test_another_file_is_refused():
    assert titles(EXAMPLE, "example")[1].endswith("no KeePass database\n")


def test_pykeepass_reads_what_seine_saved(tmp_path, monkeypatch):
    original = published("real/generated_pykeepass_twofish.kdbx")
    with monkeypatch.context() as patch:
        patch.setattr(common.TwoFishPayload, "get_cipher", None)
        runpy.run_path(str(EXAMPLE))["use_seine"]()
        database = PyKeePass(original, password="example")
        database.entries[0].title = "renamed"
        database.save(tmp_path / "saved.kdbx")
    assert PyKeePass(tmp_path / "saved.kdbx", password="example").entries[0].title == "renamed"
