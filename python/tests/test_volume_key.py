"""The command examples/python/volume_key.py, and the recipes of docs/volumes.md."""

import codecs
import hashlib
import lzma
import os
import pty
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import COMMANDS, SOURCE, code_blocks, counting, octets, published, records, seine
from volumes import CONTENTS, PASSWORD, luks1, luks2, truecrypt

COMMAND = [sys.executable, SOURCE / "examples/python/volume_key.py"]


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_password(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("password").write_bytes(PASSWORD + b"\n")


def run(volume, *options, key="key"):
    Path("volume").write_bytes(volume)
    secret = [] if "--key-file" in options else ["--password-file", "password"]
    command = [*COMMAND, *secret, *options, "volume", key]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def opened(volume, *options, key="key"):
    result = run(volume, *options, key=key)
    assert (result.returncode, result.stderr, result.stdout.count("\n")) == (0, "", 1)
    assert os.stat(key).st_mode & 0o777 == 0o600
    return seine("raw", "decrypt", *shlex.split(result.stdout), "volume")


def expect_refusal(message, volume, *options):
    result = run(volume, *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(f"volume_key.py: .*{message}.*\n", result.stderr)
    assert not os.path.exists("key")


def recipe(heading, secret="--password-file password", **variables):
    """Run the `bash` block under a heading of docs/volumes.md, and return plain.img."""
    section = (SOURCE / "docs/volumes.md").read_text().split(f"# {heading}\n")[1]
    if not os.path.exists("examples"):
        os.symlink(SOURCE / "examples", "examples")
    path = os.pathsep.join([str(COMMANDS), os.path.dirname(sys.executable), os.environ["PATH"]])
    commands = code_blocks(section, "bash")[0].replace("--password-file password", secret)
    Path("plain.img").unlink(missing_ok=True)
    subprocess.run(
        ["bash", "-euc", commands], env=os.environ | variables | {"PATH": path}, check=True
    )
    return Path("plain.img").read_bytes()


def copy_real(name):
    data = published(name).read_bytes()
    Path("volume.img").write_bytes(lzma.decompress(data) if name.endswith(".xz") else data)


def test_real_luks1():
    copy_real("volumes/luks1_twofish-xts-plain64-sha256.img.xz")
    shutil.copy(published("volumes/luks1_keyfile"), "luks.keyfile")
    contents = recipe("Open a volume", "--key-file luks.keyfile")
    assert (contents[39:43].hex(), len(contents)) == ("bebaadde", 6 << 20)
    assert recipe("LUKS by its volume key", BITS="128", SECTOR="512", OFFSET="2097152") == contents


def test_real_luks2():
    copy_real("volumes/luks2_twofish-xts-plain64_argon2id.img.xz")
    Path("password").write_text("example\n")
    assert recipe("Open a volume") == counting(0, 65536)
    by_key = recipe("LUKS by its volume key", BITS="256", SECTOR="4096", OFFSET="1048576")
    assert by_key == counting(0, 65536)


@pytest.mark.parametrize(
    ("name", "size", "heading", "offset"),
    [
        ("volumes/tc_2-ripemd160-lrw-twofish", 18944, "TrueCrypt 4.1 to 4.3 by its key", ""),
        (
            "real/cryptsetup_tc_3-ripemd160-xts-twofish.img",
            18944,
            "TrueCrypt 5 and later by its key",
            "512",
        ),
        ("volumes/tc_5-sha512-xts-twofish.xz", 36864, "TrueCrypt 5 and later by its key", "131072"),
    ],
)
def test_real_truecrypt(name, size, heading, offset):
    copy_real(name)
    Path("password").write_text("aaaaaaaaaaaa\n")
    contents = recipe("Open a volume")
    assert (contents[39:43].hex(), len(contents)) == ("bebaadde", size)
    assert recipe(heading, OFFSET=offset)[:size] == contents


def test_real_veracrypt_with_whirlpool():
    copy_real("volumes/vc_whirlpool-xts-twofish.img.xz")
    Path("password").write_text("testtest\n")
    kept = recipe("Whirlpool")[:32768]
    expected = "45f480144062c7278757e22cea475d4ad53423b6898c9d7264b518b820175e66"
    assert hashlib.sha256(kept).hexdigest() == expected


def test_real_essiv_sectors():
    (case,) = (each for each in records(published("real/luks_keys.txt")) if "essiv" in each["File"])
    Path("volume.key").write_bytes(octets(case, "Key"))
    Path("volume.img").write_bytes(bytes(2 << 20) + published(f"real/{case['File']}").read_bytes())
    assert recipe("LUKS with ESSIV by its volume key", OFFSET="2097152") == counting(0, 4096)


def test_a_pim():
    assert opened(truecrypt(b"VERA", "sha512", 20_000), "--pim", "5") == CONTENTS


def test_the_recipe_for_a_backup_header():
    volume = truecrypt(b"TRUE", "sha512", 1000)
    Path("volume.img").write_bytes(bytes(512) + volume[512:-131072] + volume[:131072])
    assert recipe("A damaged header") == CONTENTS


def test_a_refusal_is_one_plain_line():
    expect_refusal(
        r"'\\x1b\[2J\\n', and not Twofish", luks2({"segments/0/encryption": "\x1b[2J\n"})
    )


def test_an_option_for_another_format_is_refused():
    expect_refusal("--pim is for VeraCrypt", luks1(), "--pim", "1")
    volume = truecrypt(b"TRUE", "sha512", 1000)
    expect_refusal("--key-file is for LUKS", volume, "--key-file", "password")


def test_the_hash_that_a_refusal_offers_is_there(monkeypatch):
    monkeypatch.setenv("OPENSSL_CONF", os.devnull)
    volume = luks1().replace(b"sha256\0\0\0", b"whirlpool", 1)
    advice = re.search("legacy provider: set OPENSSL_CONF=(.*)", run(volume).stderr)
    monkeypatch.setenv("OPENSSL_CONF", *shlex.split(advice[1]))
    expect_refusal("password is wrong", volume)


@pytest.mark.parametrize(
    "saved", [PASSWORD, PASSWORD + b"\r\n", codecs.BOM_UTF8 + PASSWORD + b"\r\nsecond line"]
)
def test_a_password_file_as_editors_save_it(saved):
    Path("password").write_bytes(saved)
    assert opened(luks1()) == CONTENTS


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (PASSWORD.strip(), "password is wrong, or its key slot is damaged$"),
        (PASSWORD + b" \n", "ends in a space"),
        (PASSWORD.decode().encode("utf-16"), "UTF-16"),
        (b"\n" + PASSWORD, "empty"),
        (b"x" * 1024, "at most 1023"),
    ],
    ids=range(5),
)
def test_a_wrong_password_file(saved, message):
    Path("password").write_bytes(saved)
    expect_refusal(message, luks1())


def test_all_of_a_key_file_counts():
    expect_refusal("line end, which counts", luks1(), "--key-file", "password")
    expect_refusal("missing: No such file", luks1(), "--key-file", "missing")
    Path("exact").write_bytes(PASSWORD)
    assert opened(luks1(), "--key-file", "exact") == CONTENTS


def test_the_key_never_replaces_a_file_and_its_name_stays_a_name():
    os.symlink("nowhere", "link")
    for name in ["volume", "password", "link"]:
        assert "never replaced" in run(luks1(), key=name).stderr
    assert Path("volume").read_bytes() == luks1()
    assert not os.path.exists("nowhere")
    assert run(luks1(), key="two\nlines").returncode == 2
    assert opened(luks1(), key="it's $(a key)") == CONTENTS


def test_a_file_that_appears_while_it_waits_is_not_replaced():
    Path("volume").write_bytes(luks1())
    os.mkfifo("pipe")
    with subprocess.Popen([*COMMAND, "--password-file", "pipe", "volume", "key"]) as waiter:
        with open("pipe", "wb") as pipe:
            Path("key").write_text("another's")
            pipe.write(PASSWORD)
        assert waiter.wait(120) == 1
    assert Path("key").read_text() == "another's"


def test_a_key_that_cannot_be_written_leaves_no_file():
    Path("volume").write_bytes(luks1())
    with_no_room = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh", *COMMAND]
    command = [*with_no_room, "--password-file", "password", "volume", "key"]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.startswith(b"volume_key.py: key: ")
    assert not os.path.exists("key")


def test_it_asks_on_a_terminal_and_only_there():
    Path("volume").write_bytes(luks1())
    command, alone = [*COMMAND, "volume", "key"], {"start_new_session": True}
    refused = subprocess.run(command, input=PASSWORD, capture_output=True, **alone)
    assert b"no terminal" in refused.stderr

    keyboard, terminal = pty.openpty()
    in_utf8 = os.environ | {"PYTHONUTF8": "1"}
    with subprocess.Popen(
        command, stdin=terminal, stderr=subprocess.PIPE, env=in_utf8, **alone
    ) as asker:
        assert asker.stderr.read(10) == b"Password: "
        os.write(keyboard, PASSWORD + b"\n")
        assert asker.wait(120) == 0
    os.close(keyboard)
    os.close(terminal)
