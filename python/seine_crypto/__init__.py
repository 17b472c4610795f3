"""Twofish, TWINE, Threefish and Skein, from Seine's OpenSSL provider, built in.

Hashes and MACs work as in hashlib: skein256, skein512, skein1024 and cmac.
skein_kdf and skein_pbkdf derive keys. AEAD has the authenticated modes, and
Cipher the others. algorithms() lists their names.

Data is any bytes-like object. A wrong name, length or padding is a ValueError.
"""

from ._names import Algorithm, algorithms
from ._native import (
    AEAD,
    BUILD_INFO,
    VERSION,
    Cipher,
    CipherContext,
    Hash,
    InvalidTag,
    cmac,
    skein256,
    skein512,
    skein1024,
    skein_kdf,
    skein_pbkdf,
)

__version__ = VERSION

__all__ = [
    "AEAD",
    "BUILD_INFO",
    "Algorithm",
    "Cipher",
    "CipherContext",
    "Hash",
    "InvalidTag",
    "algorithms",
    "cmac",
    "skein256",
    "skein512",
    "skein1024",
    "skein_kdf",
    "skein_pbkdf",
]
