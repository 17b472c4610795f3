"""examples/python/volume_key.py and docs/volumes.md, on real volumes and on written ones."""

import codecs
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


def recipe(heading, **variables):
    """Run the `bash` block under a heading of docs/volumes.md, and return plain.img."""
    section = (SOURCE / "docs/volumes.md").read_text().split(f"# {heading}\n")[1]
    if not os.path.exists("examples"):
        os.symlink(SOURCE / "examples", "examples")
    path = os.pathsep.join([str(COMMANDS), os.path.dirname(sys.executable), os.environ["PATH"]])
    commands = code_blocks(section, "bash")[0]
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
    contents = recipe("LUKS with a key file")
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


def test_real_essiv_sectors():
    (case,) = (each for each in records(published("real/luks_keys.txt")) if "essiv" in each["File"])
    Path("volume.key").write_bytes(octets(case, "Key"))
    Path("volume.img").write_bytes(bytes(2 << 20) + published(f"real/{case['File']}").read_bytes())
    assert recipe("LUKS with ESSIV by its volume key", OFFSET="2097152") == counting(0, 4096)


def test_the_recipe_for_a_pim():
    Path("volume.img").write_bytes(truecrypt(b"VERA", "sha512", 20_000))
    assert recipe("VeraCrypt with a PIM", PIM="5") == CONTENTS


def test_the_recipe_for_a_backup_header():
    volume = truecrypt(b"TRUE", "sha512", 1000)
    Path("volume.img").write_bytes(bytes(512) + volume[512:-131072] + volume[:131072])
    assert recipe("A damaged header") == CONTENTS


@pytest.mark.parametrize(
    ("cipher", "key_size", "hash_name"),
    [
        ("twofish-xts-plain", 48, "sha1"),
        ("twofish-cbc-essiv:sha256", 16, "sha512"),
        ("twofish-cbc-plain", 32, "sha256"),
        ("twofish-cbc-null", 24, "sha256"),
        ("twofish-lrw-benbi", 48, "sha256"),
        ("twofish-ecb", 32, "sha256"),
    ],
)
def test_luks1(cipher, key_size, hash_name):
    assert opened(luks1(cipher, key_size, hash_name)) == CONTENTS


@pytest.mark.parametrize("kdf", ["pbkdf2", "argon2i", "argon2id"])
def test_luks2(kdf):
    assert opened(luks2(kdf=kdf, sector_size=2048, first=12)) == CONTENTS


def test_only_the_datas_whole_sectors_count():
    assert opened(luks2({"segments/0/size": "1024"})) == CONTENTS[:1024]
    assert opened(luks1() + b"a tail", key="other") == CONTENTS


def test_the_newest_sound_copy_of_a_luks2_header_counts():
    assert opened(bytes(4096) + luks2()[4096:], key="1") == CONTENTS
    assert opened(luks2().replace(b'"36864"', b'"37376"', 1), key="2") == CONTENTS
    assert opened(luks2(older_changes={"segments/0/offset": "37376"}), key="3") == CONTENTS


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ((b"VERA", "sha512", 500_000), []),
        ((b"VERA", "blake2s", 17_000), ["--pim", "2"]),
        ((b"VERA", "sha256", 16_000, 5, 65536, 200 * 1024), ["--pim", "1"]),
        ((b"TRUE", "sha512", 1000, 4, 65536, 200 * 1024), []),
        ((b"TRUE", "sha512", 1000, 3, 4096 + len(CONTENTS), 4096), []),
    ],
)
def test_veracrypt_and_hidden_volumes(header, options):
    assert opened(truecrypt(*header), *options) == CONTENTS


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"keyslots/3/kdf/memory": 1 << 30}, "1073741824 KiB of memory"),
        ({"keyslots/3/kdf/time": 1 << 31}, "2147483648 passes"),
        ({"keyslots/3/kdf/cpus": 1 << 20}, "1048576 threads"),
        ({"keyslots/3/kdf/memory": 1}, "Argon2 over 1 KiB failed"),
        ({"keyslots/3/kdf/type": "scrypt"}, "'scrypt', is unknown"),
        ({"keyslots/3/af/stripes": 1 << 40}, "stripes"),
        ({"keyslots/3/af/hash": "shake_128"}, "does not have its hash"),
        ({"keyslots/3/area/encryption": "aes-xts-plain64"}, "key slot 3: its cipher is 'aes-xts"),
        ({"keyslots/3/area/offset": "99999999"}, "cut short"),
        ({"digests/0/iterations": 1 << 31}, "2147483648 iterations"),
        ({"digests/0/digest": ""}, "0 bytes of digest"),
        ({"digests/0/keyslots": []}, "erased"),
        ({"segments/0/encryption": "\x1b[2J"}, r"'\\x1b\[2J', and not Twofish"),
        ({"segments/0/encryption": "twofish-ctr-plain64"}, "does not have the mode"),
        ({"segments/0/offset": "0"}, "only a header"),
        ({"segments/0/size": "16384"}, "lengthen a copy to 53248 bytes"),
        ({"segments/0/sector_size": 0}, "sectors cannot have 0 bytes"),
        ({"segments/0/integrity": {}}, "dm-integrity"),
        ({"segments/1": {}}, "reencrypting"),
        ({"config/requirements": {"mandatory": ["online-reencrypt-v2"]}}, "online-reencrypt"),
        ({"keyslots": []}, "malformed"),
        ({"keyslots/3/kdf": None}, "malformed"),
    ],
)
def test_a_luks2_header_is_refused_by_its_cause(changes, message):
    expect_refusal(message, luks2(changes, kdf="argon2id"))


def test_other_volumes_are_refused_by_their_cause():
    expect_refusal("4294967295 iterations", luks1(iterations=0xFFFFFFFF))
    expect_refusal("'serpent-xts-plain64'", luks1().replace(b"twofish", b"serpent"))
    expect_refusal("cut short", luks1()[:100])
    expect_refusal("neither 1 nor 2", b"LUKS\xba\xbe\0\3" + luks1()[8:])
    expect_refusal("both copies", luks2().replace(b"dynamic", b"damaged"))
    expect_refusal("--pim is for VeraCrypt", luks1(), "--pim", "1")
    expect_refusal("no LUKS header", b"")
    expect_refusal("no LUKS header", b"a text file\n" * 10_000)

    volume = truecrypt(b"TRUE", "sha512", 1000)
    expect_refusal("password or PIM is wrong", volume, "--pim", "1")
    expect_refusal("--key-file is for LUKS", volume, "--key-file", "password")
    expect_refusal("keys are damaged", volume[:300] + bytes(16) + volume[316:])
    expect_refusal("header is damaged", volume[:112] + bytes(16) + volume[128:])
    expect_refusal("system disk", truecrypt(b"TRUE", "sha512", 1000, flags=1))


@pytest.mark.parametrize(
    "saved", [PASSWORD, PASSWORD + b"\r\n", codecs.BOM_UTF8 + PASSWORD + b"\r\nsecond line"]
)
def test_a_password_file_as_editors_save_it(saved):
    Path("password").write_bytes(saved)
    assert opened(luks1()) == CONTENTS


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (PASSWORD.strip(), "password is wrong$"),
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
