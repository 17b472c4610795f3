from collections.abc import Sequence
from typing import Final, Literal, Self, final

from typing_extensions import Buffer

VERSION: Final[str]
BUILD_INFO: Final[str]

class InvalidTag(Exception): ...

@final
class Hash:
    @property
    def name(self) -> str: ...
    @property
    def digest_size(self) -> int: ...
    @property
    def block_size(self) -> int: ...
    def update(self, data: Buffer, /) -> None: ...
    def digest(self) -> bytes: ...
    def hexdigest(self) -> str: ...
    def copy(self) -> Self: ...

def skein256(
    data: Buffer = b"",
    *,
    digest_size: int = 32,
    key: Buffer = ...,
    person: Buffer = b"",
    public_key: Buffer = b"",
    key_id: Buffer = b"",
    nonce: Buffer = b"",
    tree: tuple[int, int, int] | bool | None = None,
    threads: int = 1,
    usedforsecurity: bool = True,
) -> Hash: ...
def skein512(
    data: Buffer = b"",
    *,
    digest_size: int = 64,
    key: Buffer = ...,
    person: Buffer = b"",
    public_key: Buffer = b"",
    key_id: Buffer = b"",
    nonce: Buffer = b"",
    tree: tuple[int, int, int] | bool | None = None,
    threads: int = 1,
    usedforsecurity: bool = True,
) -> Hash: ...
def skein1024(
    data: Buffer = b"",
    *,
    digest_size: int = 128,
    key: Buffer = ...,
    person: Buffer = b"",
    public_key: Buffer = b"",
    key_id: Buffer = b"",
    nonce: Buffer = b"",
    tree: tuple[int, int, int] | bool | None = None,
    threads: int = 1,
    usedforsecurity: bool = True,
) -> Hash: ...
def cmac(name: str, key: Buffer, data: Buffer = b"") -> Hash: ...
def skein_kdf(
    key: Buffer, length: int, *, info: Buffer = b"", person: Buffer = b"", state: int = 512
) -> bytes: ...
def skein_pbkdf(
    password: Buffer, salt: Buffer, iterations: int, length: int, *, state: int = 512
) -> bytes: ...

@final
class AEAD:
    def __new__(
        cls, name: str, key: Buffer, *, tag_length: int | None = None, tweak: Buffer | None = None
    ) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def block_size(self) -> int: ...
    def encrypt(
        self,
        nonce: Buffer | None,
        data: Buffer,
        associated_data: Buffer | Sequence[Buffer] | None = None,
    ) -> bytes: ...
    def decrypt(
        self,
        nonce: Buffer | None,
        data: Buffer,
        associated_data: Buffer | Sequence[Buffer] | None = None,
    ) -> bytes: ...

@final
class CipherContext:
    def update(self, data: Buffer, /) -> bytes: ...
    def finalize(self) -> bytes: ...

@final
class Cipher:
    def __new__(
        cls,
        name: str,
        key: Buffer,
        *,
        padding: Literal["pkcs7", "zero", "none"] | None = ...,
        tweak: Buffer | None = None,
        cts_mode: Literal["CS1", "CS2", "CS3"] | None = None,
    ) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def block_size(self) -> int: ...
    def encrypt(self, data: Buffer, iv: Buffer | None = None) -> bytes: ...
    def decrypt(self, data: Buffer, iv: Buffer | None = None) -> bytes: ...
    def encryptor(self, iv: Buffer | None = None) -> CipherContext: ...
    def decryptor(self, iv: Buffer | None = None) -> CipherContext: ...

def catalog() -> tuple[list[tuple[str, int, int, int, int]], list[str]]: ...
