"""Encrypted sectors: how to decrypt a header's own, and what to tell `seine raw` of the data's."""

import hashlib
from dataclasses import dataclass

from seine_crypto import Cipher, algorithms

from .volume import Refusal, Volume, quoted

SECTOR = 512
SECTOR_IVS = ("plain", "plain64", "benbi", "null", "essiv:sha256")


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
            raise Refusal(f"its cipher is {quoted(name)}, and not Twofish")
        # qemu-img may name a hash for any IV, and dm-crypt ignores it for all but ESSIV.
        if not sector_iv.startswith("essiv"):
            sector_iv = sector_iv.partition(":")[0]
        if mode != "ecb" and (mode not in ("xts", "lrw", "cbc") or sector_iv not in SECTOR_IVS):
            raise Refusal(f"seine raw does not have the mode of {quoted(name)}")
        for cipher in (f"twofish-{bits}-{mode}" for bits in (128, 192, 256)):
            if algorithms()[cipher].key_size == key_size:
                return cls(cipher, None if mode == "ecb" else sector_iv)
        raise Refusal(f"{quoted(name)} cannot have a key of {key_size} bytes")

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
        if self.offset == 0 or min(length, rest) <= 0:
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
