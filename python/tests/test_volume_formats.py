"""examples/python/volume_formats, on volumes that the tests write and then damage."""

import fcntl
import io
import json
import os
import random
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from argon2.low_level import Type, hash_secret_raw

import volume_formats
from support import sample, seine
from volume_formats import derivations, unlock
from volume_formats.volume import Refusal, Volume
from volumes import (
    ABSENT,
    CONTENTS,
    LUKS1_DATA,
    LUKS2_DATA,
    PASSWORD,
    SLOT_SIZE,
    TRUECRYPT_FIELDS,
    TRUECRYPT_SALT,
    luks1,
    luks2,
    luks2_copy,
    luks2_json,
    patched,
    truecrypt,
    truecrypt_header,
    truecrypt_under,
)

MOVED_DATA = {"segments/0/offset": str(LUKS2_DATA + 512)}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cheap_guesses(monkeypatch):
    """Leave a wrong password no costly guess to go through."""
    monkeypatch.setattr(derivations, "MOST_ITERATIONS", 2000)
    monkeypatch.setitem(sys.modules, "argon2.low_level", None)


def unlocked(image, password=PASSWORD, pim=0, file_type=io.BytesIO):
    volume = Volume(file_type(image))
    contents, key = unlock(volume, lambda: password, pim)
    return [contents.encryption.cipher, "--key", key.hex(), *contents.options(volume)]


def opened(image, **how):
    Path("volume").write_bytes(image)
    return seine("raw", "decrypt", *unlocked(image, **how), "volume")


def expect_refusal(message, image, **how):
    with pytest.raises(Refusal, match=message):
        unlocked(image, **how)


def luks1_with(offset, number):
    return patched(luks1(), offset, number.to_bytes(4))


def luks2_of(text):
    return luks2_copy(text, 0) + luks2_copy(text, 16384) + luks2()[32768:]


# LUKS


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
    volume = luks1(cipher, key_size, hash_name)
    assert opened(volume) == CONTENTS
    assert ("--sector-iv" in unlocked(volume)) == (cipher != "twofish-ecb")


def test_only_essiv_uses_the_hash_after_its_name():
    assert opened(patched(luks1(), 40, b"xts-plain64:sha256")) == CONTENTS
    expect_refusal("does not have the mode", patched(luks1(), 40, b"xts-essiv:sha1"))


@pytest.mark.parametrize("kdf", ["pbkdf2", "argon2i", "argon2id"])
def test_luks2(kdf):
    assert opened(luks2(kdf=kdf, sector_size=2048, first=12)) == CONTENTS


def test_a_field_left_from_another_derivation_does_no_harm():
    assert unlocked(luks2({"keyslots/3/kdf/time": 4})) == unlocked(luks2())


def test_only_the_datas_whole_sectors_count():
    assert opened(luks2({"segments/0/size": "1024"})) == CONTENTS[:1024]
    assert opened(luks1() + b"a tail") == CONTENTS


def test_the_newest_valid_copy_of_a_luks2_header_counts():
    right = unlocked(luks2())
    for damaged in [
        bytes(4096),
        luks2()[:16384].replace(b"%d" % LUKS2_DATA, b"%d" % (LUKS2_DATA + 512)),
        luks2_copy(luks2_json(MOVED_DATA), 0, sequence=1),
        luks2_copy(luks2_json(MOVED_DATA | {"tokens": ABSENT}), 0, sequence=3),
    ]:
        assert unlocked(patched(luks2(), 0, damaged)) == right
    for sequence in [1, 2]:
        second = luks2_copy(luks2_json(MOVED_DATA), 16384, sequence)
        assert unlocked(patched(luks2(), 16384, second)) == right


def second_copy_at(place, own_offset, size):
    """Return the second copy of another volume's header, whose key slot is further on."""
    start = 2 * size
    layout = {
        "config/json_size": str(size - 4096),
        "keyslots/3/area/offset": str(start),
        "segments/0/offset": str(start + SLOT_SIZE),
    }
    return place, luks2_copy(luks2_json(layout), own_offset, sequence=9, size=size)


def test_an_earlier_volumes_second_copy_does_not_count():
    size = 1 << 19
    long = luks2().ljust(4 * size, b"\0")
    stale = patched(long, *second_copy_at(size, size, size))
    assert unlocked(stale) == unlocked(long)
    assert unlocked(patched(stale, 0, bytes(4096))) == unlocked(long)
    assert unlocked(patched(stale, 16384, bytes(4096))) == unlocked(long)


@pytest.mark.parametrize(("own_offset", "size"), [(1 << 18, 1 << 19), (1 << 19, 1 << 18)])
def test_a_copy_that_belongs_elsewhere_does_not_count(own_offset, size):
    volume = patched(bytes(1 << 21), *second_copy_at(1 << 19, own_offset, size))
    expect_refusal("both copies", volume)


@pytest.mark.usefixtures("cheap_guesses")
def test_a_second_copy_after_random_bytes_is_tried_after_truecrypt():
    size = 1 << 18
    volume = truecrypt(b"TRUE", "sha512", 1000).ljust(4 * size, b"\0")
    assert opened(patched(volume, *second_copy_at(size, size, size))) == CONTENTS
    assert opened(patched(luks2(), 0, sample(4096))) == CONTENTS


@pytest.mark.usefixtures("cheap_guesses")
def test_a_second_copy_after_random_bytes_does_not_hide_a_wrong_password():
    size = 1 << 18
    volume = truecrypt(b"TRUE", "sha512", 1000).ljust(4 * size, b"\0")
    stale = patched(volume, *second_copy_at(size, size, size))
    expect_refusal("LUKS2.*zeros.*VeraCrypt.*PIM is wrong", stale, password=b"wrong")
    expect_refusal("^the password or PIM is wrong", stale, pim=1)


def test_a_detached_header_is_refused():
    for volume, offset in [(luks1(), LUKS1_DATA), (luks2(), LUKS2_DATA)]:
        expect_refusal("only a header", volume[:offset])
        expect_refusal("detached", volume[:offset] + bytes(2 << 20))
        assert unlocked(volume[:offset] + bytes((1 << 20) - 512) + CONTENTS)
    expect_refusal("only a header", luks1_with(104, 0))
    expect_refusal("only a header", luks2({"segments/0/offset": "0"}))


def invalid_volumes():
    """Yield the LUKS volumes that cryptsetup calls invalid, each after the message for it."""
    row = 208 + 7 * 48
    yield "slots and its data overlap", luks1_with(104, 100)
    yield "slots and its data overlap", luks1_with(104, LUKS1_DATA // 512 - 8)
    yield "slots and its data overlap", luks1_with(row + 40, 9)
    yield "slots and its data overlap", luks1_with(208 + 40, 1)
    yield "4000 stripes", luks1_with(row + 44, 3999)
    yield "'md5' is too short", patched(luks1(), 72, b"md5\0")
    yield "cut short", luks1()[:100]
    yield "neither 1 nor 2", patched(luks2(), 6, b"\0\3")
    yield "halfway through", patched(luks1(), 4, b"\xde\xad")
    yield "both copies", luks2().replace(b"dynamic", b"damaged")

    text = json.dumps(luks2_json()).encode()
    yield "stray bytes", luks2_of(b" " + text)
    yield "stray bytes", luks2_of(text + b"\0x")
    yield "JSON is malformed", luks2_of(text[:-1])
    yield "JSON is malformed", luks2_of(b'{"a":' + b"[" * 12000)

    slot = luks2_json()["keyslots"]["3"]
    for message, changes in [
        ("slots and its data overlap", {"segments/0/offset": str(LUKS2_DATA - 4096)}),
        ("outside their room", {"keyslots/3/area/offset": "16384"}),
        ("outside their room", {"keyslots/3/area/offset": "36864"}),
        ("slots overlap", {"keyslots/4": slot, "digests/0/keyslots": ["3", "4"]}),
        ("'keyslots/3/' needs one digest", {"digests/0/keyslots": []}),
        ("'segments/0/' has no digest", {"digests/0/segments": []}),
        ("names a lost slot", {"tokens/0/keyslots": ["4"]}),
        ("'segments' is malformed", {"segments/0/flags": ["backup-final"]}),
        ("does not tell of the reencryption", {"keyslots/3/type": "reencrypt"}),
    ]:
        yield message, luks2(changes)
    for path, value in [
        ("config/json_size", "28672"),
        ("config/keyslots_size", str(SLOT_SIZE - 512)),
        ("digests/0/segments", ["0", "1"]),
        ("keyslots", []),
        ("keyslots/3/af/type", "luks3"),
        ("keyslots/3/area/type", "none"),
        ("keyslots/3/kdf", None),
        ("keyslots/3/key_size", "\x1b[2J"),
        ("segments/0/iv_tweak", str(1 << 64)),
        ("segments/0/offset", str(LUKS2_DATA + 1)),
        ("segments/0/offset", LUKS2_DATA),
        ("segments/0/sector_size", 0),
        ("segments/0/size", "1000"),
        ("tokens", {"first": {}}),
    ]:
        yield f"'{path}' is .*malformed", luks2({path: value})


def test_an_invalid_luks_header_is_refused_by_its_cause():
    for message, volume in invalid_volumes():
        expect_refusal(message, volume)


def test_cryptsetup_agrees_on_which_headers_are_valid():
    cryptsetup = shutil.which("cryptsetup", path=f"{os.environ['PATH']}:/usr/sbin")
    if not cryptsetup:
        pytest.skip("cryptsetup is not installed")

    def is_valid(volume):
        Path("volume").write_bytes(volume)
        command = [cryptsetup, "--disable-locks", "luksDump", "volume"]
        return subprocess.run(command, capture_output=True).returncode == 0

    assert all(map(is_valid, [luks1(), luks2(), luks2(kdf="argon2id")]))
    assert [message for message, volume in invalid_volumes() if is_valid(volume)] == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"keyslots/3/kdf/memory": 1 << 30}, "1073741824 KiB of memory"),
        ({"keyslots/3/kdf/time": 1 << 31}, "2147483648 passes"),
        ({"keyslots/3/kdf/cpus": 1 << 20}, "1048576 threads"),
        ({"keyslots/3/kdf/memory": 1}, "Argon2 over 1 KiB failed"),
        ({"keyslots/3/kdf/type": "scrypt"}, "'scrypt', is unknown"),
        ({"keyslots/3/type": "luks3"}, "'luks3', is unknown"),
        ({"keyslots/3/af/hash": "shake_128"}, "does not have the hash"),
        ({"keyslots/3/area/encryption": "aes-xts-plain64"}, "key slot 3: its cipher is 'aes-xts"),
        ({"digests/0/iterations": 1 << 31}, "2147483648 iterations"),
        ({"digests/0/digest": "AA=="}, "'digests/0/digest' is malformed"),
        ({"digests/0/type": "crc"}, "'crc', is unknown"),
        ({"digests/0/keyslots": [], "keyslots": {}, "tokens": {}}, "erased"),
        ({"segments/0/encryption": "twofish-ctr-plain64"}, "does not have the mode"),
        ({"segments/0/size": "16384"}, f"lengthen a copy to {LUKS2_DATA + 16384} bytes"),
        ({"segments/0/sector_size": 8192}, "sectors cannot have 8192 bytes"),
        ({"segments/0/integrity": {}}, "dm-integrity"),
        ({"segments/1": {"type": "linear", "offset": "0", "size": "512"}}, "several segments"),
        ({"config/requirements": {"mandatory": ["online-reencrypt-v2"]}}, "halfway through"),
        ({"config/requirements": {"mandatory": ["opal"]}}, "requires 'opal'"),
    ],
)
def test_a_luks2_header_that_cannot_be_followed_is_refused_by_its_cause(changes, message):
    expect_refusal(message, luks2(changes, kdf="argon2id"))


def test_other_volumes_are_refused_by_their_cause():
    expect_refusal("4294967295 iterations", luks1(iterations=0xFFFFFFFF))
    expect_refusal("'serpent-xts-plain64'", patched(luks1(), 8, b"serpent"))
    expect_refusal("erased", luks1().replace(b"\0\xac\x71\xf3", b"\0\0\xde\xad", 2))
    expect_refusal("no LUKS header", b"")
    expect_refusal("no LUKS header", b"a text file\n" * 10_000)


def test_a_volume_that_shrinks_is_cut_short():
    volume = Volume(io.BytesIO(luks1()))
    volume.file.truncate(100)
    with pytest.raises(Refusal, match="cut short"):
        unlock(volume, lambda: PASSWORD)


# TrueCrypt and VeraCrypt


@pytest.mark.parametrize(
    ("header", "pim"),
    [
        ((b"VERA", "sha512", 500_000), 0),
        ((b"VERA", "blake2s", 17_000), 2),
        ((b"VERA", "sha256", 16_000, 5, 65536, 200 * 1024), 1),
        ((b"TRUE", "sha512", 1000, 4, 65536, 200 * 1024), 0),
        ((b"TRUE", "sha512", 1000, 3, 4096 + len(CONTENTS), 4096), 0),
    ],
)
def test_veracrypt_and_hidden_volumes(header, pim):
    assert opened(truecrypt(*header), pim=pim) == CONTENTS


def test_veracrypt_with_argon2id():
    material = hash_secret_raw(PASSWORD, TRUECRYPT_SALT, 3, 64 << 10, 1, 192, Type.ID)
    assert opened(truecrypt_under(material[:64], b"VERA"), pim=1) == CONTENTS


@pytest.mark.parametrize(
    ("pim", "mib", "passes"),
    [(0, 416, 6), (3, 128, 3), (4, 160, 4), (31, 1024, 13), (33, 1024, 15)],
)
def test_the_cost_of_veracrypts_argon2id(pim, mib, passes):
    assert volume_formats.truecrypt.argon2_costs(pim) == (mib << 10, passes)


@pytest.mark.parametrize(
    ("magic", "iterations", "pim", "typed", "kept"),
    [
        (b"TRUE", 1000, 0, 65, 64),
        (b"VERA", 16_000, 1, 100, 64),
        (b"VERA", 16_000, 1, 100, 100),
        (b"VERA", 16_000, 1, 200, 128),
    ],
)
def test_a_password_that_was_cut_opens_when_it_is_given_whole(magic, iterations, pim, typed, kept):
    password = sample(typed)
    volume = truecrypt(magic, "sha512", iterations, password=password[:kept])
    assert opened(volume, password=password, pim=pim) == CONTENTS


def test_only_finished_encryption_in_place_opens():
    assert opened(truecrypt(b"TRUE", "sha512", 1000, flags=2)) == CONTENTS
    expect_refusal("halfway through", truecrypt(b"TRUE", "sha512", 1000, flags=2, encrypted=4096))


def test_a_truecrypt_header_is_refused_by_its_cause():
    volume = truecrypt(b"TRUE", "sha512", 1000)
    expect_refusal("keys are damaged", patched(volume, 300, bytes(16)))
    expect_refusal("header is damaged", patched(volume, 112, bytes(16)))
    expect_refusal("only a header", volume[:131072])
    expect_refusal("version 6", truecrypt(b"TRUE", "sha512", 1000, 6))
    expect_refusal("system disk", truecrypt(b"TRUE", "sha512", 1000, flags=1))
    expect_refusal("cannot have 0 bytes", truecrypt(b"TRUE", "sha512", 1000, sector_size=0))
    expect_refusal("at byte 1000", truecrypt(b"TRUE", "sha512", 1000, offset=1000))


@pytest.mark.usefixtures("cheap_guesses")
def test_a_wrong_password_is_named_with_all_that_looks_like_one():
    message = "PIM is wrong. Or the format is unknown.*Not tried: .*streebog.*install argon2-cffi"
    expect_refusal(message, truecrypt(b"TRUE", "sha512", 1000), password=b"wrong")


# Any header


def paths_in(section, parent=""):
    for name, value in section.items():
        yield parent + name
        if type(value) is dict:
            yield from paths_in(value, f"{parent}{name}/")


ODD_TEXTS = [
    "",
    "\x1b[2J\n",
    "\x9b\u202e",
    "\ud800",
    "a\0",
    "null",
    "\u0663",
    "9" * 5000,
    "-1",
    "0",
]
ODD_NUMBERS = [0, 1, 511, 1 << 31, (1 << 32) - 1]
ODD_VALUES = [ABSENT, None, True, -1, 1 << 64, 1.5, float("inf"), [], [[]], {}, {"0": {}}]
ODD_VALUES += [*ODD_TEXTS, *ODD_NUMBERS, *([text] for text in ODD_TEXTS)]
ODD_VALUES += [{text: 1} for text in ODD_TEXTS]


def mutated_luks1(generator):
    patch = generator.choice([generator.randbytes(1), generator.randbytes(4), b"\x1b[2J", bytes(4)])
    volume = patched(luks1(key_size=32), generator.randrange(256), patch)
    return unlocked(volume, b"another")


def mutated_luks2(generator):
    kdf = generator.choice(["pbkdf2", "argon2id"])
    path = generator.choice([*paths_in(luks2_json(kdf=kdf)), "config/requirements"])
    return unlocked(luks2({path: generator.choice(ODD_VALUES)}, kdf))


def mutated_truecrypt(generator):
    changes = {generator.choice(list(TRUECRYPT_FIELDS)): generator.choice(ODD_NUMBERS)}
    header = truecrypt_header(b"VERA", generator.randrange(7), **changes)
    place, encryption = generator.choice([0, 65536]), volume_formats.truecrypt.XTS
    contents, _ = volume_formats.truecrypt.read_header(header, place, encryption)
    return contents.options(Volume(io.BytesIO(bytes(1 << 18))))


@pytest.mark.parametrize(
    ("read_mutant", "count"), [(mutated_luks1, 60), (mutated_luks2, 600), (mutated_truecrypt, 200)]
)
def test_any_header_gives_options_or_a_plain_refusal(read_mutant, count, monkeypatch):
    monkeypatch.setattr(derivations, "MOST_ITERATIONS", 2000)
    generator, refusals = random.Random(os.environ.get("SEINE_TEST_SEED", "0")), 0
    for _ in range(count):
        try:
            said = " ".join(read_mutant(generator))
        except Refusal as refusal:
            said, refusals = str(refusal), refusals + 1
        assert said.isascii()
        assert said.isprintable()
        assert len(said) < 1000
    assert 0 < refusals < count


# Other systems' disks


class DiskOfWholeSectors(io.BytesIO):
    def read(self, length):
        assert (self.tell() % 4096, length % 4096) == (0, 0)
        return super().read(length)


def test_a_disk_is_read_in_whole_sectors():
    for volume in [luks1(), luks2(), truecrypt(b"TRUE", "sha512", 1000)]:
        assert unlocked(volume, file_type=DiskOfWholeSectors) == unlocked(volume)


def test_macos_is_asked_for_a_disks_size(monkeypatch):
    answers = {0x40086419: struct.pack("Q", 1 << 33), 0x40046418: struct.pack("I", 4096)}
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "ioctl", lambda _file, request, _room: answers[request])
    Path("file").write_bytes(CONTENTS)
    with open(os.devnull, "rb") as device, open("file", "rb") as file:
        assert (Volume(device).size, Volume(file).size) == (1 << 45, len(CONTENTS))
