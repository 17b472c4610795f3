"""LUKS2: which of the header's two copies counts, and what it says."""

import hashlib
import struct
from functools import partial
from typing import NamedTuple

from .derivations import HASHLIB_NAMES, argon2, has_hash, known_hash, limited, pbkdf2
from .luks import ERASED, MAGIC, REENCRYPTING, SHORTEST_DIGEST, Header, Slot
from .luks2_json import (
    ARGON2_KINDS,
    COPY_SIZES,
    Invalid,
    Section,
    argon2_costs,
    parse,
    requirements,
    segment_length,
)
from .sectors import Contents, Encryption
from .volume import Refusal, Volume, quoted, text_of

SECOND_MAGIC = b"SKUL\xba\xbe"
FIELDS = struct.Struct(">8xQQ48x32s152xQ184x64s")
SALT_SIZE = 32
MOST_SLOTS = 32


class Copy(NamedTuple):
    sequence: int
    octets: bytes


def has_second_copy(volume: Volume) -> bool:
    return any(volume.has(offset, SECOND_MAGIC) for offset in COPY_SIZES)


def read_copy(volume: Volume, offset: int) -> Copy | None:
    """Return the copy at `offset`, if it belongs there and its checksum is right."""
    magic = SECOND_MAGIC if offset else MAGIC
    if offset + FIELDS.size > volume.size or not volume.has(offset, magic + b"\0\2"):
        return None
    size, sequence, hash_field, own_offset, checksum = FIELDS.unpack(
        volume.read(offset, FIELDS.size)
    )
    hash_name = HASHLIB_NAMES.get(text_of(hash_field), text_of(hash_field))
    belongs = own_offset == offset and offset in (0, size)
    fits = COPY_SIZES[0] <= size <= min(COPY_SIZES[-1], volume.size - offset)
    if not (belongs and fits and has_hash(hash_name)):
        return None
    octets = volume.read(offset, size)
    summed = octets[: FIELDS.size - len(checksum)].ljust(FIELDS.size, b"\0") + octets[FIELDS.size :]
    is_sound = checksum.startswith(hashlib.new(hash_name, summed).digest())
    return Copy(sequence, octets) if is_sound else None


def newest_valid_json(volume: Volume) -> Section:
    # A sound first copy says where the second is. One elsewhere is left from an earlier volume.
    first = read_copy(volume, 0)
    places = [len(first.octets)] if first else COPY_SIZES
    second = next(filter(None, (read_copy(volume, place) for place in places)), None)
    faults = []
    for copy in sorted(filter(None, [first, second]), key=lambda copy: -copy.sequence):
        try:
            return parse(copy.octets)
        except Invalid as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    raise Refusal("both copies of its LUKS2 header are damaged or cut short")


def only_segment(header: Section) -> Section:
    if required := requirements(header):
        if any("reencrypt" in name for name in required):
            raise Refusal(REENCRYPTING)
        raise Refusal(f"only cryptsetup can open it, since it requires {quoted(required[0])}")
    segment, *others = header.numbered("segments").values()
    if others:
        raise Refusal("it has several segments: let cryptsetup finish reencrypting it")
    if segment.text("type") != "crypt" or "integrity" in segment.fields:
        raise Refusal("it uses dm-integrity, or is not encrypted by dm-crypt alone")
    if segment.uint32("sector_size") not in (512, 1024, 2048, 4096):
        raise Refusal(f"its sectors cannot have {segment.uint32('sector_size')} bytes")
    return segment


def read_slot(slot: Section) -> Slot:
    if slot.text("type") != "luks2":
        raise Refusal(f"its type, {quoted(slot.text('type'))}, is unknown")
    kdf, area = slot.section("kdf"), slot.section("area")
    kind = kdf.text("type")
    if kind == "pbkdf2":
        derive = pbkdf2(kdf.text("hash"), kdf.octets("salt", SALT_SIZE), kdf.uint32("iterations"))
    elif kind in ARGON2_KINDS:
        derive = argon2(kind, kdf.octets("salt", SALT_SIZE), *argon2_costs(kdf))
    else:
        raise Refusal(f"its key derivation, {quoted(kind)}, is unknown")
    return Slot(
        derive,
        Encryption.from_dm_crypt(area.text("encryption"), area.uint32("key_size")),
        area.uint64("offset"),
        slot.uint32("key_size"),
        known_hash(slot.section("af").text("hash")),
    )


def read_header(volume: Volume) -> Header:
    header = newest_valid_json(volume)
    segment = only_segment(header)
    digest = next(each for each in header.numbered("digests").values() if each.texts("segments"))
    if digest.text("type") != "pbkdf2":
        raise Refusal(f"its type of digest, {quoted(digest.text('type'))}, is unknown")
    hash_name = known_hash(digest.text("hash"))
    digest_size = max(SHORTEST_DIGEST, hashlib.new(hash_name).digest_size)

    all_slots = header.numbered("keyslots")
    slots = {name: all_slots[name] for name in digest.texts("keyslots")}
    if not slots:
        raise Refusal(ERASED)
    limited(len(slots), "key slots", MOST_SLOTS)
    key_size, *other_sizes = {slot.uint32("key_size") for slot in slots.values()}
    if other_sizes:
        raise Invalid("its key slots disagree on the key's size")

    contents = Contents(
        Encryption.from_dm_crypt(segment.text("encryption"), key_size),
        segment.uint64("offset"),
        segment_length(segment),
        segment.uint32("sector_size"),
        segment.uint64("iv_tweak"),
    )
    return Header(
        contents,
        {name: partial(read_slot, slot) for name, slot in slots.items()},
        pbkdf2(hash_name, digest.octets("salt", SALT_SIZE), digest.uint32("iterations")),
        digest.octets("digest", SHORTEST_DIGEST, digest_size),
    )
