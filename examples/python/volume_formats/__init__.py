"""The volume headers that volume_key.py reads, each as the header's own program reads it."""

from collections.abc import Callable
from functools import cache

from . import luks, luks1, luks2, truecrypt
from .sectors import Contents
from .volume import Refusal, Volume


def luks_reader(volume: Volume) -> Callable[[Volume], luks.Header] | None:
    if volume.has(0, luks1.REENCRYPTING_MAGIC):
        raise Refusal(luks.REENCRYPTING)
    if not volume.has(0, luks.MAGIC):
        return luks2.read_header if luks2.has_second_copy(volume) else None
    match int.from_bytes(volume.read(len(luks.MAGIC), 2)):
        case 1:
            return luks1.read_header
        case 0 | 2:  # To cryptsetup, version 0 is damage that a second copy may mend.
            return luks2.read_header
    raise Refusal("its version of LUKS is neither 1 nor 2")


def unlock(
    volume: Volume, read_secret: Callable[[], bytes], pim: int = 0, is_key_file: bool = False
) -> tuple[Contents, bytes]:
    """Return the data's place and key. The secret is read only if nothing else is wrong."""
    secret = cache(read_secret)
    read_luks = luks_reader(volume)
    places = [] if volume.has(0, luks.MAGIC) else truecrypt.header_places(volume)
    if read_luks is None:
        if not places:
            raise Refusal(
                "it has no LUKS header, nor the random bytes of a TrueCrypt or VeraCrypt one"
            )
        if is_key_file:
            raise Refusal("it has no LUKS header, and --key-file is for LUKS alone")
        return truecrypt.unlock(volume, places, secret(), pim)

    if 0 not in places or is_key_file:
        if pim:
            raise Refusal("it is a LUKS volume, and --pim is for VeraCrypt")
        return read_luks(volume).unlock(volume, secret)

    # LUKS2's second copy can outlive its volume in the unwritten data of a TrueCrypt one.
    try:
        return truecrypt.unlock(volume, places, secret(), pim)
    except truecrypt.NoMatch as no_match:
        if pim:
            raise
        try:
            return read_luks(volume).unlock(volume, secret)
        except Refusal as refusal:
            raise Refusal(
                f"if it is LUKS2 with a lost first header, {refusal}. "
                f"If it is TrueCrypt or VeraCrypt, {no_match}"
            ) from None
