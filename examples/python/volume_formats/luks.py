"""What LUKS1 and LUKS2 share: key slots, and the digest that tells the right key from noise."""

import hashlib
import hmac
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from seine_crypto import algorithms

from .derivations import Derivation
from .sectors import SECTOR, Contents, Encryption
from .volume import Refusal, Volume, unseen_end

MAGIC = b"LUKS\xba\xbe"
STRIPES = 4000  # cryptsetup uses no other number, whatever a header says.
SHORTEST_DIGEST = 20
REENCRYPTING = "it is halfway through encryption or reencryption: let cryptsetup finish that"
ERASED = "all of its key slots have been erased"


def stripes_length(key_size: int) -> int:
    length = key_size * STRIPES
    return length + -length % SECTOR


def lie_apart(areas: Iterable[tuple[int, int]], start: int, end: int) -> bool:
    """Tell whether these offsets and lengths fit from `start` to `end`, with no overlap."""
    ordered = [(start, 0), *sorted(areas), (end, 0)]
    return all(offset + length <= after for (offset, length), (after, _) in pairwise(ordered))


@dataclass(frozen=True)
class Slot:
    """The volume's key, spread over many stripes and encrypted under one passphrase."""

    derive: Derivation
    encryption: Encryption
    offset: int
    key_size: int
    stripe_hash: str

    def diffuse(self, stripe: bytes) -> bytes:
        size = hashlib.new(self.stripe_hash).digest_size
        parts = (stripe[start : start + size] for start in range(0, len(stripe), size))
        return b"".join(
            hashlib.new(self.stripe_hash, index.to_bytes(4) + part).digest()[: len(part)]
            for index, part in enumerate(parts)
        )

    def open(self, volume: Volume, passphrase: bytes) -> bytes:
        """Return the volume's key, or noise if the passphrase is another slot's."""
        size = self.key_size
        sectors = volume.read(self.offset, stripes_length(size))
        slot_key = self.derive(passphrase, algorithms()[self.encryption.cipher].key_size)
        stripes = self.encryption.decrypt(slot_key, sectors)
        key = stripes[:size]
        for start in range(size, size * STRIPES, size):
            stripe = int.from_bytes(stripes[start : start + size])
            key = (int.from_bytes(self.diffuse(key)) ^ stripe).to_bytes(size)
        return key


@dataclass(frozen=True)
class Header:
    """A valid LUKS header. A slot is read only when it is tried, since another may do."""

    contents: Contents
    slots: dict[str, Callable[[], Slot]]
    derive_digest: Derivation
    digest: bytes

    def check_data(self, volume: Volume) -> None:
        """Refuse data that is not there. A header does not record that it is detached."""
        self.contents.options(volume)
        offset = self.contents.offset
        if not any(volume.read(offset, min(1 << 20, volume.size - offset))):
            raise Refusal(
                "its data starts with nothing but zeros: "
                "the header is detached from it, or it was never written"
            )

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
            wrong = f"the password is wrong{unseen_end(passphrase)}, or its key slot is damaged"
            problems.insert(0, wrong)
        raise Refusal("; ".join(problems))

    def unlock(self, volume: Volume, read_secret: Callable[[], bytes]) -> tuple[Contents, bytes]:
        self.check_data(volume)
        return self.contents, self.find_key(volume, read_secret())
