"""Find a Twofish volume's key from its password, with no root and no help from the kernel.

For LUKS1, LUKS2, TrueCrypt from 4.1, and VeraCrypt. It writes the key to KEY, and prints
the LINE for `seine raw decrypt LINE VOLUME`. LUKS2's Argon2 needs the package argon2-cffi.
"""

import argparse
import base64
import codecs
import getpass
import hashlib
import hmac
import json
import os
import shlex
import signal
import struct
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO

from seine_crypto import Cipher, algorithms

SECTOR = 512
LONGEST_PASSWORD = 1023
LONGEST_KEY_FILE = 8 << 20  # as in cryptsetup

# cryptsetup aims at two seconds for a key slot, and each of these allows a minute or more.
MOST_ITERATIONS = 100_000_000
MOST_ARGON2_KIB = 4 << 20
MOST_ARGON2_WORK = 128 << 20  # KiB, times the passes over them
MOST_ARGON2_LANES = 64
MOST_STRIPES = 65536
MOST_SLOTS = 32


class Refusal(Exception):
    """Why the volume, or one of its key slots, cannot be opened."""


class Volume:
    """A file or device, only ever read."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.size = file.seek(0, os.SEEK_END)

    def read(self, offset: int, length: int) -> bytes:
        if offset + length > self.size:
            raise Refusal(f"it is cut short: its header needs {offset + length} bytes")
        self.file.seek(offset)
        return self.file.read(length)

    def has(self, offset: int, magic: bytes) -> bool:
        return offset + len(magic) <= self.size and self.read(offset, len(magic)) == magic


@dataclass(frozen=True)
class Encryption:
    """A cipher by Seine's name, and how each sector gets its IV. ECB has none."""

    cipher: str
    sector_iv: str | None

    @classmethod
    def from_dm_crypt(cls, name: str, key_size: int) -> "Encryption":
        family, _, rest = name.partition("-")
        mode, _, sector_iv = ("cbc-plain" if rest in ("", "plain") else rest).partition("-")
        if family != "twofish":
            raise Refusal(f"its cipher is {name!a}, and not Twofish")
        ivs = ("plain", "plain64", "benbi", "null", "essiv:sha256")
        if mode != "ecb" and (mode not in ("xts", "lrw", "cbc") or sector_iv not in ivs):
            raise Refusal(f"seine raw does not have the mode of {name!a}")
        for cipher in (f"twofish-{bits}-{mode}" for bits in (128, 192, 256)):
            if algorithms()[cipher].key_size == key_size:
                return cls(cipher, None if mode == "ecb" else sector_iv)
        raise Refusal(f"{name!a} cannot have a key of {key_size} bytes")

    def iv(self, key: bytes, sector: int) -> bytes | None:
        plain64 = sector.to_bytes(16, "little")
        match self.sector_iv:
            case "plain" | "plain64":  # They differ only past 2 TiB, and a header is smaller.
                return plain64
            case "benbi":
                return (32 * sector + 1).to_bytes(16, "big")
            case "null":
                return bytes(16)
            case "essiv:sha256":
                salted = Cipher("twofish-256-ecb", hashlib.sha256(key).digest(), padding="none")
                return salted.encrypt(plain64)
        return None

    def decrypt(self, key: bytes, sectors: bytes) -> bytes:
        pads = self.cipher.endswith(("-cbc", "-ecb"))
        cipher = Cipher(self.cipher, key, padding="none" if pads else None)
        return b"".join(
            cipher.decrypt(sectors[start : start + SECTOR], self.iv(key, start // SECTOR))
            for start in range(0, len(sectors), SECTOR)
        )


@dataclass(frozen=True)
class Contents:
    """Where the data is, and how it is encrypted. With no length it runs to the volume's end."""

    encryption: Encryption
    offset: int
    length: int | None = None
    sector_size: int = SECTOR
    first_sector: int = 0

    def options(self, volume: Volume) -> list[str]:
        """Return what `seine raw` needs, apart from the cipher and its key."""
        rest = volume.size - self.offset
        length = rest - rest % self.sector_size if self.length is None else self.length
        if self.offset == 0 or length <= 0:
            raise Refusal("it is only a header: the data is cut off, or in another file")
        if length > rest:
            raise Refusal(
                f"it is cut short: to open what is left, lengthen a copy to "
                f"{self.offset + length} bytes"
            )
        if length % self.sector_size:
            raise Refusal(f"its header gives {length} bytes of data, which are not whole sectors")

        sector_iv = self.encryption.sector_iv
        options = ["--padding", "none"]
        if sector_iv:
            options = ["--sector-size", str(self.sector_size), "--sector-iv", sector_iv]
        if sector_iv and self.first_sector:
            options += ["--first-sector", str(self.first_sector)]
        options += ["--skip", str(self.offset)]
        return options if length == rest else [*options, "--length", str(length)]


def number(value: object, what: str, most: int, least: int = 1) -> int:
    """Check a header's number. LUKS2 writes the large ones as strings."""
    if isinstance(value, str) and value.isdecimal():
        value = int(value)
    if not isinstance(value, int):
        raise TypeError(what)
    if not least <= value <= most:
        raise Refusal(f"it asks for {value} {what}, and the limits are {least} to {most}")
    return value


def unseen_end(secret: bytes) -> str:
    return " (it ends in a space or a line end, which counts)" if secret[-1:].isspace() else ""


def has_hash(name: str) -> bool:
    try:
        hashlib.pbkdf2_hmac(name, b"", b"", 1)
        return hashlib.new(name).digest_size > 0
    except ValueError:
        return False


def known_hash(name: str) -> str:
    name = {"blake2b-512": "blake2b", "blake2s-256": "blake2s"}.get(name, name)
    if not has_hash(name):
        raise Refusal(f"this Python's hashlib does not have its hash, {name!a}")
    return name


# A function from a secret and a length to a key.
Derivation = Callable[[bytes, int], bytes]


def pbkdf2(hash_name: str, salt: bytes, iterations: object) -> Derivation:
    name, count = known_hash(hash_name), number(iterations, "iterations", MOST_ITERATIONS)
    return lambda secret, length: hashlib.pbkdf2_hmac(name, secret, salt, count, length)


def argon2(kind: str, salt: bytes, memory: object, passes: object, lanes: object) -> Derivation:
    kib = number(memory, "KiB of memory", MOST_ARGON2_KIB)
    time_cost = number(passes, f"passes over {kib} KiB", MOST_ARGON2_WORK // kib)
    parallelism = number(lanes, "threads", MOST_ARGON2_LANES)
    try:
        from argon2.exceptions import HashingError
        from argon2.low_level import Type, hash_secret_raw
    except ImportError:
        raise Refusal("it needs Argon2: pip install argon2-cffi") from None

    def derive(secret: bytes, length: int) -> bytes:
        variant = Type.ID if kind == "argon2id" else Type.I
        try:
            return hash_secret_raw(secret, salt, time_cost, kib, parallelism, length, variant)
        except HashingError as error:
            raise Refusal(f"Argon2 over {kib} KiB failed: {error}") from None

    return derive


# LUKS


LUKS_MAGIC, LUKS_BACKUP_MAGIC = b"LUKS\xba\xbe", b"SKUL\xba\xbe"
LUKS2_HEADER_SIZES = [16384 << shift for shift in range(9)]


@dataclass(frozen=True)
class Slot:
    """The volume's key, spread over many stripes and encrypted under one passphrase."""

    derive: Derivation
    encryption: Encryption
    offset: int
    key_size: int
    stripes: int
    stripe_hash: str

    def diffuse(self, stripe: bytes) -> bytes:
        size = hashlib.new(self.stripe_hash).digest_size
        parts = (stripe[start : start + size] for start in range(0, len(stripe), size))
        return b"".join(
            hashlib.new(self.stripe_hash, index.to_bytes(4, "big") + part).digest()[: len(part)]
            for index, part in enumerate(parts)
        )

    def open(self, volume: Volume, passphrase: bytes) -> bytes:
        """Return the volume's key, or noise if the passphrase is another slot's."""
        size, length = self.key_size, self.key_size * self.stripes
        sectors = volume.read(self.offset, length + -length % SECTOR)
        slot_key = self.derive(passphrase, algorithms()[self.encryption.cipher].key_size)
        stripes = self.encryption.decrypt(slot_key, sectors)
        key = bytes(size)
        for start in range(0, length, size):
            mixed = self.diffuse(key) if start else key
            key = bytes(a ^ b for a, b in zip(mixed, stripes[start : start + size], strict=True))
        return key


@dataclass(frozen=True)
class Luks:
    """A LUKS header. A slot is read only when it is tried, since another may do."""

    contents: Contents
    slots: dict[str, Callable[[], Slot]]
    derive_digest: Derivation
    digest: bytes

    def find_key(self, volume: Volume, passphrase: bytes) -> bytes:
        problems = []
        for name, read_slot in self.slots.items():
            try:
                key = read_slot().open(volume, passphrase)
            except Refusal as refusal:
                problems.append(f"key slot {name}: {refusal}")
                continue
            if hmac.compare_digest(self.derive_digest(key, len(self.digest)), self.digest):
                return key
        if len(problems) < len(self.slots):
            problems.insert(0, f"the password is wrong{unseen_end(passphrase)}")
        raise Refusal("; ".join(problems) or "all of its key slots have been erased")


def text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode("latin-1")


def read_luks1(volume: Volume) -> Luks:
    family, mode, hash_field, data_sector, key_size, digest, salt, iterations = struct.unpack(
        ">8x32s32s32sII20s32sI", volume.read(0, 168)
    )
    encryption = Encryption.from_dm_crypt(f"{text(family)}-{text(mode)}", key_size)
    hash_name = known_hash(text(hash_field))

    def read_slot(iterations: int, salt: bytes, sector: int, stripes: int) -> Slot:
        derive = pbkdf2(hash_name, salt, iterations)
        stripes = number(stripes, "stripes", MOST_STRIPES)
        return Slot(derive, encryption, sector * SECTOR, key_size, stripes, hash_name)

    rows = struct.iter_unpack(">II32sII", volume.read(208, 8 * 48))
    in_use = 0x00AC71F3
    return Luks(
        Contents(encryption, data_sector * SECTOR),
        {str(i): partial(read_slot, *row[1:]) for i, row in enumerate(rows) if row[0] == in_use},
        pbkdf2(hash_name, salt, iterations),
        digest,
    )


def sound_luks2_copies(volume: Volume) -> Iterator[tuple[int, bytes]]:
    """Yield the sequence number and the JSON of each copy of the header whose checksum is right."""
    for offset in [0, *LUKS2_HEADER_SIZES]:
        if not volume.has(offset, (LUKS_BACKUP_MAGIC if offset else LUKS_MAGIC) + b"\0\2"):
            continue
        size, sequence, hash_field = struct.unpack(">8xQQ48x32s", volume.read(offset, 104))
        if (
            size in LUKS2_HEADER_SIZES
            and offset + size <= volume.size
            and has_hash(text(hash_field))
        ):
            copy = volume.read(offset, size)
            checksum = hashlib.new(text(hash_field), copy[:448] + bytes(64) + copy[512:]).digest()
            if copy[448:512].startswith(checksum):
                yield sequence, copy[4096:].partition(b"\0")[0]


def read_luks2_slot(slot: Any) -> Slot:  # noqa: ANN401 (it is JSON)
    kdf, area = slot["kdf"], slot["area"]
    salt = base64.b64decode(kdf["salt"])
    if kdf["type"] == "pbkdf2":
        derive = pbkdf2(kdf["hash"], salt, kdf["iterations"])
    elif kdf["type"] in ("argon2i", "argon2id"):
        derive = argon2(kdf["type"], salt, kdf["memory"], kdf["time"], kdf["cpus"])
    else:
        raise Refusal(f"its key derivation, {kdf['type']!a}, is unknown")
    return Slot(
        derive,
        Encryption.from_dm_crypt(area["encryption"], area["key_size"]),
        number(area["offset"], "bytes of offset", 1 << 63),
        number(slot["key_size"], "bytes of key", 64),
        number(slot["af"]["stripes"], "stripes", MOST_STRIPES),
        known_hash(slot["af"]["hash"]),
    )


def read_luks2(volume: Volume) -> Luks:
    copies = list(sound_luks2_copies(volume))
    if not copies:
        raise Refusal("both copies of its LUKS2 header are damaged or cut short")
    header = json.loads(max(copies, key=lambda copy: copy[0])[1])
    if requirements := header["config"].get("requirements", {}).get("mandatory"):
        raise Refusal(f"only cryptsetup can open it, since it requires {requirements!a}")
    if len(header["segments"]) != 1:
        raise Refusal("it has several segments: let cryptsetup finish reencrypting it")
    ((segment_name, segment),) = header["segments"].items()
    if segment["type"] != "crypt" or "integrity" in segment:
        raise Refusal("it uses dm-integrity, or is not encrypted by dm-crypt alone")

    (digest,) = (each for each in header["digests"].values() if segment_name in each["segments"])
    slots = {str(int(name)): header["keyslots"][name] for name in digest["keyslots"]}
    if not slots:
        raise Refusal("all of its key slots have been erased")
    number(len(slots), "key slots", MOST_SLOTS)
    (key_size,) = {slot["key_size"] for slot in slots.values()}
    expected = base64.b64decode(digest["digest"])
    number(len(expected), "bytes of digest", 64, least=20)
    if segment["sector_size"] not in (512, 1024, 2048, 4096):
        raise Refusal(f"its sectors cannot have {segment['sector_size']!a} bytes")
    contents = Contents(
        Encryption.from_dm_crypt(segment["encryption"], key_size),
        number(segment["offset"], "bytes of offset", 1 << 63, least=0),
        None if segment["size"] == "dynamic" else number(segment["size"], "bytes", 1 << 63),
        int(segment["sector_size"]),
        number(segment["iv_tweak"], "as its first sector", (1 << 64) - 1, least=0),
    )
    return Luks(
        contents,
        {name: partial(read_luks2_slot, slot) for name, slot in slots.items()},
        pbkdf2(digest["hash"], base64.b64decode(digest["salt"]), digest["iterations"]),
        expected,
    )


def read_luks(volume: Volume) -> Luks | None:
    if volume.has(0, LUKS_MAGIC + b"\0\1"):
        return read_luks1(volume)
    has_backup = any(volume.has(offset, LUKS_BACKUP_MAGIC) for offset in LUKS2_HEADER_SIZES)
    if has_backup or volume.has(0, LUKS_MAGIC + b"\0\2"):
        return read_luks2(volume)
    if volume.has(0, LUKS_MAGIC):
        raise Refusal("its version of LUKS is neither 1 nor 2")
    return None


# TrueCrypt and VeraCrypt, whose headers are noise until the right guess decrypts them.


XTS, LRW = Encryption("twofish-256-xts", "plain64"), Encryption("twofish-256-lrw", "benbi")
TRUECRYPT_ITERATIONS = {"ripemd160": 2000, "sha512": 1000, "whirlpool": 1000, "sha1": 2000}
VERACRYPT_ITERATIONS = {
    "sha512": 500_000,
    "sha256": 500_000,
    "blake2s": 500_000,
    "whirlpool": 500_000,
    "streebog512": 500_000,
    "ripemd160": 655_331,
}
HIDDEN_HEADER = 65536
OLD_HIDDEN_HEADER_FROM_END = 1536  # before TrueCrypt 6


def header_places(volume: Volume) -> list[int]:
    """Return those places of a header, a hidden volume's too, where the bytes look random."""
    places = dict.fromkeys([0, HIDDEN_HEADER, volume.size - OLD_HIDDEN_HEADER_FROM_END])
    fitting = (place for place in places if 0 <= place <= volume.size - SECTOR)
    # 448 random bytes have about 212 values.
    return [place for place in fitting if len(set(volume.read(place + 64, 448))) > 150]


def guesses(places: list[int], pim: int) -> Iterator[tuple[int, bytes, str, int]]:
    """Yield a header's place, its magic, a hash and its iterations. The likely ones come first."""
    for place in [] if pim else places:
        for hash_name, iterations in TRUECRYPT_ITERATIONS.items():
            yield place, b"TRUE", hash_name, iterations
    for hash_name, iterations in VERACRYPT_ITERATIONS.items():
        for place in (place for place in places if place in (0, HIDDEN_HEADER)):
            yield place, b"VERA", hash_name, 15_000 + 1000 * pim if pim else iterations


def key_for(encryption: Encryption, material: bytes) -> bytes:
    """In LRW, TrueCrypt keeps the tweak key first, in a field of 32 bytes."""
    return material[:64] if encryption is XTS else material[32:64] + material[:16]


def truecrypt_contents(
    volume: Volume, place: int, encryption: Encryption, header: bytes
) -> Contents:
    version, hidden_size, size, offset, flags = struct.unpack_from(">4xH22xQQQ8xI", header)
    if version > 3 and zlib.crc32(header[:188]) != int.from_bytes(header[188:192]):
        raise Refusal("the password is right, but the header is damaged")
    if version > 5:
        raise Refusal(f"its header has version {version}, and the newest known is 5")
    if version > 3 and flags & 1:
        raise Refusal("it is a system disk's header, whose data is elsewhere on that disk")
    length: int | None = size
    if version <= 3:
        offset, length = (place - hidden_size, hidden_size) if place else (SECTOR, None)
    if offset < SECTOR or offset % SECTOR:
        raise Refusal(f"its header puts the data at byte {offset}")
    first_sector = offset // SECTOR if encryption is XTS else 0
    return Contents(encryption, offset, length, first_sector=first_sector)


def open_truecrypt(
    volume: Volume, places: list[int], password: bytes, pim: int
) -> tuple[Contents, bytes]:
    missing = []
    for place, magic, hash_name, iterations in guesses(places, pim):
        if not has_hash(hash_name):
            missing.append(hash_name)
            continue
        material = pbkdf2(hash_name, volume.read(place, 64), iterations)(password, 64)
        for encryption in (XTS, LRW):
            header = encryption.decrypt(key_for(encryption, material), volume.read(place + 64, 448))
            if not header.startswith(magic):
                continue
            if zlib.crc32(header[192:]) != int.from_bytes(header[8:12]):
                raise Refusal("the password is right, but the header's keys are damaged")
            contents = truecrypt_contents(volume, place, encryption, header)
            return contents, key_for(encryption, header[192:])
    untried = f", or a hash that hashlib lacks ({', '.join(dict.fromkeys(missing))})"
    raise Refusal(
        f"the password or PIM is wrong{unseen_end(password)}. Or this is no LUKS, TrueCrypt or "
        "VeraCrypt volume, or it has another cipher than Twofish, a cascade, key files, or the CBC "
        f"of TrueCrypt before 4.1{untried if missing else ''}"
    )


# The command


def read_password(path: str) -> bytes:
    """Read a password file as `seine` does: its first line."""
    with open(path, "rb") as file:
        line = file.readline(2 * LONGEST_PASSWORD)
    if b"\0" in line or line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Refusal("the password file is UTF-16 or binary: save it as UTF-8, or use --key-file")
    password = line.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r\n").removesuffix(b"\n")
    if not password:
        raise Refusal("the password is empty: put it on the file's first line")
    if len(password) > LONGEST_PASSWORD:
        raise Refusal(f"a password has at most {LONGEST_PASSWORD} bytes: try --key-file")
    return password


def read_key_file(path: str) -> bytes:
    with open(path, "rb") as file:
        passphrase = file.read(LONGEST_KEY_FILE + 1)
    if len(passphrase) > LONGEST_KEY_FILE:
        raise Refusal(f"a key file has at most {LONGEST_KEY_FILE >> 20} MiB")
    return passphrase


def ask_password() -> bytes:
    try:
        with warnings.catch_warnings(action="error", category=getpass.GetPassWarning):
            return getpass.getpass().encode()
    except getpass.GetPassWarning:
        raise Refusal("there is no terminal to ask for a password: use --password-file") from None
    except (EOFError, UnicodeError):
        raise Refusal("no password in the terminal's encoding was entered") from None


def read_secret(request: argparse.Namespace) -> bytes:
    if request.key_file is not None:
        secret = read_key_file(request.key_file)
    elif request.password_file is not None:
        secret = read_password(request.password_file)
    else:
        secret = ask_password()
    # Python's own handler would wait for the end of a derivation.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return secret


def unlock(volume: Volume, request: argparse.Namespace) -> tuple[Contents, bytes]:
    """Ask for the secret only once nothing else is known to be wrong."""
    try:
        if luks := read_luks(volume):
            if request.pim:
                raise Refusal("it is a LUKS volume, and --pim is for VeraCrypt")
            luks.contents.options(volume)
            return luks.contents, luks.find_key(volume, read_secret(request))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise Refusal(f"its LUKS header is malformed: {error!a}") from None

    places = header_places(volume)
    if not places:
        raise Refusal("it has no LUKS header, nor the random bytes of a TrueCrypt or VeraCrypt one")
    if request.key_file is not None:
        raise Refusal("it has no LUKS header, and --key-file is for LUKS alone")
    return open_truecrypt(volume, places, read_secret(request), request.pim)


def write_key(path: str, key: bytes) -> None:
    file = open(path, "xb", opener=partial(os.open, mode=0o600))  # noqa: SIM115
    try:
        with file:
            file.write(key)
    except OSError as error:
        os.remove(path)
        raise OSError(error.errno, error.strerror, path) from None


def read_request() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="With neither file, it asks for the password."
    )
    secret = parser.add_mutually_exclusive_group()
    secret.add_argument("--password-file", metavar="FILE", help="its first line is the password")
    secret.add_argument("--key-file", metavar="FILE", help="for LUKS: all of it is the passphrase")
    parser.add_argument("--pim", metavar="N", type=int, default=0, help="VeraCrypt's PIM")
    parser.add_argument("volume", metavar="VOLUME", help="a file or device, which is only read")
    parser.add_argument("key", metavar="KEY", help="a new file, which only you can read")
    request = parser.parse_args()

    most_pim = (MOST_ITERATIONS - 15_000) // 1000
    if not 0 <= request.pim <= most_pim:
        parser.error(f"--pim takes 0 to {most_pim}")
    if request.key in ("", "-") or not request.key.isprintable():
        parser.error("KEY must be a file's name that can be printed on one line")
    return request


def shown(path: str) -> str:
    return path if path.isprintable() else ascii(path)


def main() -> None:
    request = read_request()
    if os.path.lexists(request.key):
        sys.exit(f"volume_key.py: {request.key}: it exists already, and is never replaced")
    try:
        with open(request.volume, "rb") as file:
            volume = Volume(file)
            contents, key = unlock(volume, request)
        options = contents.options(volume)
        write_key(request.key, key)
    except Refusal as refusal:
        sys.exit(f"volume_key.py: {shown(request.volume)}: {refusal}")
    except OSError as error:
        path = request.volume if error.filename is None else error.filename
        sys.exit(f"volume_key.py: {shown(path)}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(shlex.join([contents.encryption.cipher, "--key-file", request.key, *options]))


if __name__ == "__main__":
    main()
