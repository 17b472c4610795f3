"""Writes small volumes from the formats' descriptions, with `seine raw` for their sectors."""

import base64
import hashlib
import json
import struct
import zlib

from support import raw_encrypt, sample

PASSWORD = "pässword ".encode()
CONTENTS = sample(8192, seed=3)
SALT, STRIPES = sample(32, seed=4), 50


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


def key_material(dm_name, key, slot_key, hash_name):
    stripes = [sample(len(key), seed) for seed in range(STRIPES - 1)]
    mixed, size = bytes(len(key)), hashlib.new(hash_name).digest_size
    for stripe in stripes:
        whole = xor(mixed, stripe)
        parts = [whole[start : start + size] for start in range(0, len(key), size)]
        digests = [hashlib.new(hash_name, i.to_bytes(4) + p).digest() for i, p in enumerate(parts)]
        mixed = b"".join(digests)[: len(key)]
    material = b"".join(stripes) + xor(mixed, key)
    return encrypt_sectors(dm_name, slot_key, material.ljust(4096, b"\0"))


def luks1(dm_name="twofish-xts-plain64", key_size=64, hash_name="sha256", iterations=10):
    """The password is in slot 5, after another's in slot 0."""
    key, slots, areas = sample(key_size), [bytes(48)] * 8, b""
    for slot, sector, password in [(0, 8, b"another"), (5, 16, PASSWORD)]:
        slot_key = hashlib.pbkdf2_hmac(hash_name, password, SALT, 10, key_size)
        slots[slot] = struct.pack(">II32sII", 0xAC71F3, iterations, SALT, sector, STRIPES)
        areas += key_material(dm_name, key, slot_key, hash_name)
    names = [*dm_name.encode().split(b"-", 1), hash_name.encode()]
    digest = hashlib.pbkdf2_hmac(hash_name, key, SALT, 10, 20)
    header = struct.pack(
        ">6sH32s32s32sII20s32sI40x", b"LUKS\xba\xbe", 1, *names, 24, key_size, digest, SALT, 10
    )
    data = encrypt_sectors(dm_name, key, CONTENTS)
    return (header + b"".join(slots)).ljust(4096, b"\0") + areas + data


def luks2_copy(description, offset, sequence):
    magic = b"SKUL\xba\xbe" if offset else b"LUKS\xba\xbe"
    binary = struct.pack(">6sHQQ48x32s152xQ", magic, 2, 16384, sequence, b"sha256", offset)
    copy = (binary.ljust(4096, b"\0") + json.dumps(description).encode()).ljust(16384, b"\0")
    return copy[:448] + hashlib.sha256(copy).digest() + copy[480:]


def luks2(changes=(), kdf="pbkdf2", sector_size=512, first=0, older_changes=None):
    """A change is a path such as "segments/0/size", and its new value."""
    dm_name, key, salt = "twofish-xts-plain64", sample(64), base64.b64encode(SALT).decode()
    slot_key = hashlib.pbkdf2_hmac("sha512", PASSWORD, SALT, 10, 32)
    if kdf != "pbkdf2":
        from argon2.low_level import Type, hash_secret_raw

        slot_key = hash_secret_raw(PASSWORD, SALT, 2, 64, 2, 32, Type[kdf[6:].upper()])
    costs = {"hash": "sha512", "iterations": 10, "time": 2, "memory": 64, "cpus": 2, "salt": salt}
    digest = base64.b64encode(hashlib.pbkdf2_hmac("sha512", key, SALT, 10)).decode()

    def describe(changes):
        area = {"offset": "32768", "encryption": "twofish-cbc-essiv:sha256", "key_size": 32}
        stripes = {"stripes": STRIPES, "hash": "sha1"}
        segment = {"type": "crypt", "offset": "36864", "size": "dynamic", "iv_tweak": str(first)}
        description = {
            "keyslots": {
                "3": {"key_size": 64, "area": area, "af": stripes, "kdf": costs | {"type": kdf}}
            },
            "segments": {"0": segment | {"encryption": dm_name, "sector_size": sector_size}},
            "digests": {"0": costs | {"keyslots": ["3"], "segments": ["0"], "digest": digest}},
            "config": {},
        }
        for path, value in dict(changes).items():
            place, (*parents, name) = description, path.split("/")
            for parent in parents:
                place = place[parent]
            place[name] = value
        return description

    return (
        luks2_copy(describe(older_changes or changes), 0, 1 if older_changes else 2)
        + luks2_copy(describe(changes), 16384, 2)
        + key_material("twofish-cbc-essiv:sha256", key, slot_key, "sha1")
        + encrypt_sectors(dm_name, key, CONTENTS, sector_size, first)
    )


def truecrypt(magic, hash_name, iterations, version=5, place=0, offset=131072, flags=0):
    """An XTS volume. A `place` other than 0 makes it a hidden one."""
    keys, salt, size = sample(256, seed=5), sample(64, seed=6), len(CONTENTS)
    fields = (
        magic,
        version,
        0x700,
        zlib.crc32(keys),
        size * bool(place),
        size,
        offset,
        size,
        flags,
    )
    header = struct.pack(">4sHHI16xQQQQI124x", *fields)
    header += zlib.crc32(header).to_bytes(4) + keys
    header_key = hashlib.pbkdf2_hmac(hash_name, PASSWORD, salt, iterations, 64)
    volume = bytearray(sample(offset + size + (131072 if version > 3 else 1536), seed=7))
    volume[place : place + 512] = salt + raw_encrypt(
        "twofish-256-xts", header_key, header, iv=bytes(16)
    )
    volume[offset : offset + size] = encrypt_sectors(
        "twofish-xts-plain64", keys[:64], CONTENTS, first=offset // 512
    )
    return bytes(volume)
