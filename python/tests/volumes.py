"""Writes small volumes from the formats' descriptions, with `seine raw` for their sectors."""

import base64
import hashlib
import json
import struct
import zlib
from functools import cache

from support import raw_encrypt, sample

PASSWORD = "pässword ".encode()
CONTENTS = sample(8192, seed=3)
SALT, STRIPES = sample(32, seed=4), 4000
SLOT_SIZE = 258048  # This holds the stripes of the longest key.
LUKS1_DATA, LUKS2_DATA = 4096 + 8 * SLOT_SIZE, 32768 + SLOT_SIZE
ABSENT = object()


@cache
def encrypt_sectors(dm_name, key, data, size=512, first=0):
    _, mode, *sector_iv = dm_name.split("-")
    name = f"twofish-{8 * {'xts': len(key) // 2, 'lrw': len(key) - 16}.get(mode, len(key))}-{mode}"
    if not sector_iv:
        return raw_encrypt(name, key, data, padding="none")
    return raw_encrypt(
        name, key, data, sector_size=size, sector_iv=sector_iv[0], first_sector=first
    )


def xor(a, b):
    return (int.from_bytes(a) ^ int.from_bytes(b)).to_bytes(len(a))


def patched(volume, offset, patch):
    return volume[:offset] + patch + volume[offset + len(patch) :]


@cache
def key_material(dm_name, key, slot_key, hash_name):
    stripes = sample(len(key) * (STRIPES - 1), seed=8)
    mixed, size = bytes(len(key)), hashlib.new(hash_name).digest_size
    for stripe in range(0, len(stripes), len(key)):
        whole = xor(mixed, stripes[stripe : stripe + len(key)])
        parts = [whole[start : start + size] for start in range(0, len(key), size)]
        digests = [hashlib.new(hash_name, i.to_bytes(4) + p).digest() for i, p in enumerate(parts)]
        mixed = b"".join(digests)[: len(key)]
    return encrypt_sectors(dm_name, slot_key, (stripes + xor(mixed, key)).ljust(SLOT_SIZE, b"\0"))


@cache
def luks1(dm_name="twofish-xts-plain64", key_size=64, hash_name="sha256", iterations=10):
    """The password is in slot 5, after another's in slot 0."""
    key, rows, areas = sample(key_size), b"", b""
    for slot in range(8):
        state, area = 0xDEAD, bytes(SLOT_SIZE)
        if password := {0: b"another", 5: PASSWORD}.get(slot):
            slot_key = hashlib.pbkdf2_hmac(hash_name, password, SALT, 10, key_size)
            state, area = 0xAC71F3, key_material(dm_name, key, slot_key, hash_name)
        rows += struct.pack(">II32sII", state, iterations, SALT, 8 + len(areas) // 512, STRIPES)
        areas += area
    names = [*dm_name.encode().split(b"-", 1), hash_name.encode()]
    digest = hashlib.pbkdf2_hmac(hash_name, key, SALT, 10, 20)
    fields = [b"LUKS\xba\xbe", 1, *names, LUKS1_DATA // 512, key_size, digest, SALT, 10]
    header = struct.pack(">6sH32s32s32sII20s32sI40x", *fields)
    return (header + rows).ljust(4096, b"\0") + areas + encrypt_sectors(dm_name, key, CONTENTS)


def luks2_json(changes=(), kdf="pbkdf2", sector_size=512, first=0):
    """A change is a path such as "segments/0/size", and its new value or ABSENT."""
    salt = {"salt": base64.b64encode(SALT).decode()}
    pbkdf2 = salt | {"type": "pbkdf2", "hash": "sha512", "iterations": 10}
    argon2 = salt | {"type": kdf, "time": 2, "memory": 64, "cpus": 2}
    area = {"type": "raw", "offset": "32768", "size": str(SLOT_SIZE)}
    slot = {
        "type": "luks2",
        "key_size": 64,
        "area": area | {"encryption": "twofish-cbc-essiv:sha256", "key_size": 32},
        "af": {"type": "luks1", "stripes": STRIPES, "hash": "sha512"},
        "kdf": dict(pbkdf2) if kdf == "pbkdf2" else argon2,
    }
    place = {"type": "crypt", "offset": str(LUKS2_DATA), "size": "dynamic", "iv_tweak": str(first)}
    digest = base64.b64encode(hashlib.pbkdf2_hmac("sha512", sample(64), SALT, 10)).decode()
    description = {
        "keyslots": {"3": slot},
        "tokens": {"0": {"type": "a note", "keyslots": ["3"]}},
        "segments": {
            "0": place | {"encryption": "twofish-xts-plain64", "sector_size": sector_size}
        },
        "digests": {"0": pbkdf2 | {"keyslots": ["3"], "segments": ["0"], "digest": digest}},
        "config": {"json_size": "12288", "keyslots_size": str(SLOT_SIZE)},
    }
    for path, value in dict(changes).items():
        section, (*parents, name) = description, path.split("/")
        for parent in parents:
            section = section[parent]
        section[name] = value
        if value is ABSENT:
            del section[name]
    return description


def luks2_copy(description, offset, sequence=2, size=16384):
    """The description is what luks2_json returns, or the very bytes."""
    magic = b"SKUL\xba\xbe" if offset else b"LUKS\xba\xbe"
    text = description if type(description) is bytes else json.dumps(description).encode()
    binary = struct.pack(">6sHQQ48x32s152xQ", magic, 2, size, sequence, b"sha256", offset)
    copy = (binary.ljust(4096, b"\0") + text).ljust(size, b"\0")
    return patched(copy, 448, hashlib.sha256(copy).digest())


def luks2(changes=(), kdf="pbkdf2", sector_size=512, first=0):
    key, slot_key = sample(64), hashlib.pbkdf2_hmac("sha512", PASSWORD, SALT, 10, 32)
    if kdf != "pbkdf2":
        from argon2.low_level import Type, hash_secret_raw

        slot_key = hash_secret_raw(PASSWORD, SALT, 2, 64, 2, 32, Type[kdf[6:].upper()])
    description = luks2_json(changes, kdf, sector_size, first)
    return (
        luks2_copy(description, 0)
        + luks2_copy(description, 16384)
        + key_material("twofish-cbc-essiv:sha256", key, slot_key, "sha512")
        + encrypt_sectors("twofish-xts-plain64", key, CONTENTS, sector_size, first)
    )


TRUECRYPT_KEYS, TRUECRYPT_SALT = sample(256, seed=5), sample(64, seed=6)
TRUECRYPT_FIELDS = {
    "hidden_size": 0,
    "size": len(CONTENTS),
    "offset": 131072,
    "encrypted": len(CONTENTS),
    "flags": 0,
    "sector_size": 512,
}


def truecrypt_header(magic, version=5, **changes):
    """Return the 448 bytes that follow the salt, before they are encrypted."""
    start = struct.pack(">4sHHI16x", magic, version, 0x700, zlib.crc32(TRUECRYPT_KEYS))
    header = start + struct.pack(">QQQQII120x", *(TRUECRYPT_FIELDS | changes).values())
    return header + zlib.crc32(header).to_bytes(4) + TRUECRYPT_KEYS


def truecrypt_under(header_key, magic, version=5, place=0, offset=131072, **changes):
    """An XTS volume. A `place` other than 0 makes it a hidden one."""
    size = len(CONTENTS)
    changes |= {"offset": offset, "hidden_size": size if place else 0}
    plain = truecrypt_header(magic, version, **changes)
    header = TRUECRYPT_SALT + raw_encrypt("twofish-256-xts", header_key, plain, iv=bytes(16))
    data = encrypt_sectors("twofish-xts-plain64", TRUECRYPT_KEYS[:64], CONTENTS, 512, offset // 512)
    noise = sample(offset + size + (131072 if version > 3 else 1536), seed=7)
    return patched(patched(noise, place, header), offset, data)


def truecrypt(magic, hash_name, iterations, *layout, password=PASSWORD, **changes):
    header_key = hashlib.pbkdf2_hmac(hash_name, password, TRUECRYPT_SALT, iterations, 64)
    return truecrypt_under(header_key, magic, *layout, **changes)
