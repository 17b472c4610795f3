"""LUKS1. Its header has no checksum, so only a layout that cannot be shows damage."""

import hashlib
import struct
from functools import partial
from typing import NamedTuple

from .derivations import known_hash, pbkdf2
from .luks import ERASED, SHORTEST_DIGEST, STRIPES, Header, Slot, lie_apart, stripes_length
from .sectors import SECTOR, Contents, Encryption
from .volume import Refusal, Volume, quoted, text_of

REENCRYPTING_MAGIC = b"LUKS\xde\xad"
FIELDS, ROW = struct.Struct(">8x32s32s32sII20s32sI40x"), struct.Struct(">II32sII")
HEADER_SIZE = FIELDS.size + 8 * ROW.size
IN_USE = 0x00AC71F3


class Row(NamedTuple):
    """What the header says of one key slot."""

    state: int
    iterations: int
    salt: bytes
    sector: int
    stripes: int


def check_layout(rows: list[Row], key_size: int, data_offset: int) -> None:
    """Unused slots keep their room, and count too. Only a row of zeros claims none."""
    rows = [row for row in rows if any(ROW.pack(*row))]
    if any(row.stripes != STRIPES for row in rows):
        raise Refusal(f"its LUKS1 header is invalid: a key slot does not have {STRIPES} stripes")
    areas = [(row.sector * SECTOR, stripes_length(key_size)) for row in rows]
    # A detached header may put its data at 0.
    if data_offset and not lie_apart(areas, HEADER_SIZE, data_offset):
        raise Refusal("its LUKS1 header is invalid: its key slots and its data overlap")


def read_header(volume: Volume) -> Header:
    header = volume.read(0, HEADER_SIZE)
    family, mode, hash_field, data_sector, key_size, digest, salt, iterations = FIELDS.unpack_from(
        header
    )
    rows = [Row(*fields) for fields in ROW.iter_unpack(header[FIELDS.size :])]
    encryption = Encryption.from_dm_crypt(f"{text_of(family)}-{text_of(mode)}", key_size)
    hash_name = known_hash(text_of(hash_field))
    if hashlib.new(hash_name).digest_size < SHORTEST_DIGEST:
        raise Refusal(f"its LUKS1 header is invalid: the hash {quoted(hash_name)} is too short")
    check_layout(rows, key_size, data_sector * SECTOR)

    def read_slot(row: Row) -> Slot:
        derive = pbkdf2(hash_name, row.salt, row.iterations)
        return Slot(derive, encryption, row.sector * SECTOR, key_size, hash_name)

    in_use = {str(i): row for i, row in enumerate(rows) if row.state == IN_USE}
    if not in_use:
        raise Refusal(ERASED)
    return Header(
        Contents(encryption, data_sector * SECTOR),
        {name: partial(read_slot, row) for name, row in in_use.items()},
        pbkdf2(hash_name, salt, iterations),
        digest,
    )
