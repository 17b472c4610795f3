"""PBKDF2 and Argon2, within limits that keep a damaged header from taking hours."""

import hashlib
import shlex
from collections.abc import Callable
from pathlib import Path

from .volume import Refusal, quoted

# cryptsetup aims at two seconds for a key slot, and each of these allows a minute or more.
MOST_ITERATIONS = 100_000_000
MOST_ARGON2_KIB = 4 << 20
MOST_ARGON2_WORK = 128 << 20  # This is KiB, times the passes over them.
MOST_ARGON2_LANES = 64

HASHLIB_NAMES = {"blake2b-512": "blake2b", "blake2s-256": "blake2s"}
LEGACY_HASHES = ("whirlpool", "ripemd160")  # RIPEMD-160 is one only before OpenSSL 3.0.7.
LEGACY_CONFIGURATION = Path(__file__).resolve().parents[1] / "whirlpool.cnf"

# A derivation takes a secret and a length, and returns a key.
Derivation = Callable[[bytes, int], bytes]


def limited(value: int, what: str, most: int) -> int:
    if not 1 <= value <= most:
        raise Refusal(f"it asks for {value} {what}, and the limits are 1 to {most}")
    return value


def has_hash(name: str) -> bool:
    try:
        return hashlib.new(name).digest_size > 0 and bool(hashlib.pbkdf2_hmac(name, b"", b"", 1))
    except (TypeError, ValueError):
        return False


def known_hash(name: str) -> str:
    """Return hashlib's name for a header's hash."""
    name = HASHLIB_NAMES.get(name, name)
    if has_hash(name):
        return name
    if name in LEGACY_HASHES:
        raise Refusal(
            f"the hash {quoted(name)} needs OpenSSL's legacy provider: "
            f"set OPENSSL_CONF={shlex.quote(str(LEGACY_CONFIGURATION))}"
        )
    raise Refusal(f"this Python's hashlib does not have the hash {quoted(name)}")


def pbkdf2(hash_name: str, salt: bytes, iterations: int) -> Derivation:
    name = known_hash(hash_name)
    limited(iterations, "iterations", MOST_ITERATIONS)
    return lambda secret, length: hashlib.pbkdf2_hmac(name, secret, salt, iterations, length)


def argon2(kind: str, salt: bytes, kib: int, passes: int, lanes: int) -> Derivation:
    limited(kib, "KiB of memory", MOST_ARGON2_KIB)
    limited(passes, f"passes of Argon2 over {kib} KiB", MOST_ARGON2_WORK // kib)
    limited(lanes, "threads", MOST_ARGON2_LANES)
    try:
        from argon2.exceptions import HashingError
        from argon2.low_level import Type, hash_secret_raw
    except ImportError:
        raise Refusal("Argon2 needs a package: pip install argon2-cffi") from None

    def derive(secret: bytes, length: int) -> bytes:
        variant = Type.ID if kind == "argon2id" else Type.I
        try:
            return hash_secret_raw(secret, salt, passes, kib, lanes, length, variant)
        except HashingError as error:
            raise Refusal(f"Argon2 over {kib} KiB failed: {error}") from None

    return derive
