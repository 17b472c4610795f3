"""The JSON of a LUKS2 header, and the rules by which cryptsetup calls it valid."""

import base64
import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import TypeVar

from .luks import lie_apart
from .sectors import SECTOR
from .volume import Refusal, quoted

BINARY_SIZE = 4096  # The JSON follows a binary part of this size.
COPY_SIZES = [16384 << shift for shift in range(9)]
MOST_SLOT_BYTES = 128 << 20
ARGON2_KINDS = ("argon2i", "argon2id")
DECIMAL = re.compile("[0-9]{1,20}")

Value = TypeVar("Value")


class Invalid(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"its LUKS2 header is invalid: {fault}")


@dataclass(frozen=True)
class Section:
    """A JSON object whose fields are checked as they are read."""

    path: str
    fields: dict[str, object]

    def require(self, condition: object, name: str, fault: str = "is malformed") -> None:
        if not condition:
            raise Invalid(f"{quoted(self.path + name)} {fault}")

    def get(self, name: str, kind: type[Value]) -> Value:
        value = self.fields.get(name)
        if type(value) is not kind:
            raise Invalid(f"{quoted(self.path + name)} is missing or malformed")
        return value

    def text(self, name: str) -> str:
        value = self.get(name, str)
        self.require(value and "\0" not in value, name)
        return value

    def texts(self, name: str) -> list[str]:
        values = self.get(name, list)
        self.require(all(type(value) is str for value in values), name)
        return values

    def optional_texts(self, name: str) -> list[str]:
        return self.texts(name) if name in self.fields else []

    def uint32(self, name: str) -> int:
        value = self.get(name, int)
        self.require(0 <= value < 1 << 32, name)
        return value

    def uint64(self, name: str) -> int:
        """LUKS2 writes these as strings."""
        digits = self.text(name)
        self.require(DECIMAL.fullmatch(digits) and int(digits) < 1 << 64, name)
        return int(digits)

    def octets(self, name: str, *sizes: int) -> bytes:
        try:
            value = base64.b64decode(self.text(name), validate=True)
        except ValueError:
            value = b""
        self.require(len(value) in sizes, name)
        return value

    def section(self, name: str) -> "Section":
        return Section(f"{self.path}{name}/", self.get(name, dict))

    def numbered(self, name: str) -> dict[str, "Section"]:
        parent = self.section(name)
        self.require(all(DECIMAL.fullmatch(number) for number in parent.fields), name)
        return {number: parent.section(number) for number in parent.fields}


def requirements(header: Section) -> list[str]:
    config = header.section("config")
    if "requirements" not in config.fields:
        return []
    return config.section("requirements").optional_texts("mandatory")


def segment_length(segment: Section) -> int | None:
    return None if segment.text("size") == "dynamic" else segment.uint64("size")


def argon2_costs(kdf: Section) -> tuple[int, int, int]:
    return kdf.uint32("memory"), kdf.uint32("time"), kdf.uint32("cpus")


def check_segment(segment: Section) -> None:
    unit = SECTOR
    if segment.text("type") == "crypt":
        segment.text("encryption")
        segment.uint64("iv_tweak")
        unit = segment.uint32("sector_size")
        segment.require(unit and unit % SECTOR == 0, "sector_size")
    length = segment_length(segment)
    segment.require(length is None or (length and length % unit == 0), "size")
    segment.require(segment.uint64("offset") % SECTOR == 0, "offset")
    segment.optional_texts("flags")


def check_slot(slot: Section) -> None:
    slot.uint32("key_size")
    area = slot.section("area")
    area.text("type")
    area.require(area.uint64("size"), "size")
    if slot.text("type") != "luks2":
        return
    area.require(area.text("type") == "raw", "type")
    area.text("encryption")
    area.uint32("key_size")

    splitter = slot.section("af")
    splitter.require(splitter.text("type") == "luks1", "type")
    splitter.text("hash")
    splitter.get("stripes", int)

    # Fields of another derivation may be left over, and cryptsetup drops them.
    kdf = slot.section("kdf")
    if kdf.text("type") == "pbkdf2":
        kdf.text("salt")
        kdf.text("hash")
        kdf.uint32("iterations")
    elif kdf.text("type") in ARGON2_KINDS:
        kdf.text("salt")
        argon2_costs(kdf)


def check_references(header: Section) -> None:
    slots, segments = header.numbered("keyslots"), header.numbered("segments")
    digests = header.numbered("digests").values()
    for user in [*digests, *header.numbered("tokens").values()]:
        user.text("type")
        user.require(set(user.texts("keyslots")) <= slots.keys(), "keyslots", "names a lost slot")
    for digest in digests:
        digest.require(set(digest.texts("segments")) <= segments.keys(), "segments")

    slot_uses = Counter(name for digest in digests for name in set(digest.texts("keyslots")))
    for name, slot in slots.items():
        slot.require(slot.text("type") != "luks2" or slot_uses[name] == 1, "", "needs one digest")
    with_digest = {name for digest in digests for name in digest.texts("segments")}
    for name, segment in segments.items():
        segment.require(segment.text("type") != "crypt" or name in with_digest, "", "has no digest")

    if any(slot.text("type") == "reencrypt" for slot in slots.values()):
        is_declared = any("reencrypt" in name for name in requirements(header))
        header.require(is_declared, "config", "does not tell of the reencryption in a key slot")


def check_layout(header: Section, copy_size: int) -> None:
    """The two copies come first, then the room for key slots, and then the data."""
    config = header.section("config")
    is_right_size = (
        copy_size in COPY_SIZES and config.uint64("json_size") == copy_size - BINARY_SIZE
    )
    config.require(is_right_size, "json_size")
    room = config.uint64("keyslots_size")
    config.require(room <= MOST_SLOT_BYTES and room % 4096 == 0, "keyslots_size")
    start, end = 2 * copy_size, 2 * copy_size + room

    areas = [slot.section("area") for slot in header.numbered("keyslots").values()]
    if not lie_apart(((area.uint64("offset"), area.uint64("size")) for area in areas), start, end):
        raise Invalid("its key slots overlap, or are outside their room")
    data = [
        segment.uint64("offset")
        for segment in header.numbered("segments").values()
        if not any(flag.startswith("backup-") for flag in segment.optional_texts("flags"))
    ]
    header.require(data and "0" in header.numbered("segments"), "segments")
    # A detached header may put its data at 0.
    if 0 < min(data) < end:
        raise Invalid("its key slots and its data overlap")


def parse(copy: bytes) -> Section:
    """Return the JSON of one copy of the header, if it is valid."""
    text, end, rest = copy[BINARY_SIZE:].partition(b"\0")
    if not text.startswith(b"{") or not end or rest.strip(b"\0"):
        raise Invalid("there are stray bytes around its JSON")
    try:
        header = Section("", json.loads(text.decode("latin-1"), strict=False))
    except (RecursionError, ValueError):
        raise Invalid("its JSON is malformed") from None

    requirements(header)
    header.section("config").optional_texts("flags")
    for segment in header.numbered("segments").values():
        check_segment(segment)
    for slot in header.numbered("keyslots").values():
        check_slot(slot)
    check_references(header)
    check_layout(header, len(copy))
    return header
