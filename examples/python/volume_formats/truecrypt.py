"""TrueCrypt and VeraCrypt, whose headers are noise until the right guess decrypts them."""

import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from .derivations import MOST_ITERATIONS, Derivation, argon2, pbkdf2
from .sectors import SECTOR, Contents, Encryption
from .volume import Refusal, Volume, unseen_end

XTS, LRW = Encryption("twofish-256-xts", "plain64"), Encryption("twofish-256-lrw", "benbi")
TRUECRYPT_ITERATIONS = {"ripemd160": 2000, "sha512": 1000, "whirlpool": 1000, "sha1": 2000}
VERACRYPT_ITERATIONS = {
    "sha512": 500_000,
    "sha256": 500_000,
    "whirlpool": 500_000,
    "blake2s": 500_000,
    "streebog512": 500_000,
    "ripemd160": 655_331,
}
MOST_PIM = (MOST_ITERATIONS - 15_000) // 1000
# VeraCrypt keeps 128 bytes of a password. Before 1.24 it kept 64, as TrueCrypt did.
PASSWORD_LENGTHS = (128, 64)

SALT_SIZE, KEY_SIZE = 64, 64
HIDDEN_HEADER = 65536
OLD_HIDDEN_HEADER_FROM_END = 1536  # This is its place before TrueCrypt 6.
FIELDS = struct.Struct(">4xH2xI16xQQQQII120xI256s")
SYSTEM_DISK, ENCRYPTED_IN_PLACE = 1, 2


class NoMatch(Refusal):
    """No guess gave a header."""


def header_places(volume: Volume) -> list[int]:
    """Return those places of a header, a hidden volume's too, where the bytes look random."""
    places = dict.fromkeys([0, HIDDEN_HEADER, volume.size - OLD_HIDDEN_HEADER_FROM_END])
    fitting = (place for place in places if 0 <= place <= volume.size - SECTOR)
    # A sector of random bytes has about 221 values.
    return [place for place in fitting if len(set(volume.read(place, SECTOR))) > 160]


def argon2_costs(pim: int) -> tuple[int, int]:
    """Return VeraCrypt's KiB and passes. Its memory stops growing at 1 GiB, with a PIM of 31."""
    pim = pim or 12
    growth = min(pim, 31) - 1
    return (64 + 32 * growth) << 10, 3 + growth // 3 + max(0, pim - 31)


def veracrypt_argon2(salt: bytes, pim: int) -> Derivation:
    derive = argon2("argon2id", salt, *argon2_costs(pim), lanes=1)
    # Argon2's bytes depend on how many are asked for, and VeraCrypt asks for three ciphers' worth.
    return lambda secret, length: derive(secret, 3 * KEY_SIZE)[:length]


def guesses(pim: int) -> Iterator[tuple[bytes, Callable[[bytes], Derivation]]]:
    """Yield a header's magic, and its derivation for a salt. The cheap and likely come first."""
    if not pim:
        for hash_name, iterations in TRUECRYPT_ITERATIONS.items():
            yield b"TRUE", partial(pbkdf2, hash_name, iterations=iterations)
    for hash_name, default in VERACRYPT_ITERATIONS.items():
        iterations = 15_000 + 1000 * pim if pim else default
        yield b"VERA", partial(pbkdf2, hash_name, iterations=iterations)
    yield b"VERA", partial(veracrypt_argon2, pim=pim)


def key_for(encryption: Encryption, material: bytes) -> bytes:
    """In LRW, TrueCrypt keeps the tweak key first, in a field of 32 bytes."""
    return material[:KEY_SIZE] if encryption is XTS else material[32:64] + material[:16]


def read_header(header: bytes, place: int, encryption: Encryption) -> tuple[Contents, bytes]:
    version, keys_crc, hidden_size, size, offset, encrypted, flags, sector_size, crc, keys = (
        FIELDS.unpack(header)
    )
    if zlib.crc32(keys) != keys_crc:
        raise Refusal("the password is right, but the header's keys are damaged")
    if version <= 3:
        offset, size = (place - hidden_size, hidden_size) if place else (SECTOR, None)
    elif zlib.crc32(header[:188]) != crc:
        raise Refusal("the password is right, but the header is damaged")
    elif version > 5:
        raise Refusal(f"its header has version {version}, and the newest known is 5")
    elif flags & SYSTEM_DISK:
        raise Refusal("it is a system disk's header, whose data is elsewhere on that disk")
    elif flags & ENCRYPTED_IN_PLACE and encrypted != size:
        raise Refusal(
            "it is halfway through encryption or decryption in place: let VeraCrypt finish that"
        )
    elif version == 5 and sector_size not in range(SECTOR, 4097, SECTOR):
        raise Refusal(f"its sectors cannot have {sector_size} bytes")
    if offset < SECTOR or offset % SECTOR:
        raise Refusal(f"its header puts the data at byte {offset}")
    first_sector = offset // SECTOR if encryption is XTS else 0
    return Contents(encryption, offset, size, first_sector=first_sector), key_for(encryption, keys)


def unlock(volume: Volume, places: list[int], password: bytes, pim: int) -> tuple[Contents, bytes]:
    secrets = dict.fromkeys(password[:length] for length in PASSWORD_LENGTHS)
    untried = {}
    for (magic, derivation), place, secret in product(guesses(pim), places, secrets):
        if magic == b"VERA" and place not in (0, HIDDEN_HEADER):
            continue
        sector = volume.read(place, SECTOR)
        try:
            material = derivation(sector[:SALT_SIZE])(secret, KEY_SIZE)
        except Refusal as refusal:
            untried[str(refusal)] = True
            continue
        for encryption in (XTS, LRW):
            header = encryption.decrypt(key_for(encryption, material), sector[SALT_SIZE:])
            if header.startswith(magic):
                return read_header(header, place, encryption)
    raise NoMatch(
        f"the password or PIM is wrong{unseen_end(password)}. Or the format is unknown: it is no "
        "LUKS, TrueCrypt or VeraCrypt volume, or it has another cipher than Twofish, a cascade, "
        "key files, unfinished encryption in place, or the CBC of TrueCrypt before 4.1"
        + (f". Not tried: {'; '.join(untried)}" if untried else "")
    )
