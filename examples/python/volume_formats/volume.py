"""The file or device that holds a volume, and how to say what is wrong with it."""

import os
import stat
import sys
from typing import BinaryIO

LARGEST_DISK_SECTOR = 4096
DKIOCGETBLOCKSIZE, DKIOCGETBLOCKCOUNT = 0x40046418, 0x40086419  # These are macOS's.


class Refusal(Exception):
    """Why the volume, or one of its key slots, cannot be opened."""


def quoted(header_text: str) -> str:
    """Return a header's text as a message may show it: short, and with no control character."""
    return ascii(header_text[:60])


def unseen_end(secret: bytes) -> str:
    return " (it ends in a space or a line end, which counts)" if secret[-1:].isspace() else ""


def text_of(field: bytes) -> str:
    return field.partition(b"\0")[0].decode("latin-1")


def size_of(file: BinaryIO) -> int:
    # On macOS, a seek to the end of a disk gives 0.
    if sys.platform == "darwin":
        import fcntl

        if stat.S_IFMT(os.fstat(file.fileno()).st_mode) in (stat.S_IFBLK, stat.S_IFCHR):
            count = fcntl.ioctl(file, DKIOCGETBLOCKCOUNT, bytes(8))
            size = fcntl.ioctl(file, DKIOCGETBLOCKSIZE, bytes(4))
            return int.from_bytes(count, sys.byteorder) * int.from_bytes(size, sys.byteorder)
    return file.seek(0, os.SEEK_END)


class Volume:
    """An unbuffered file or device, which is only ever read."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.size = size_of(file)

    def read(self, offset: int, length: int) -> bytes:
        end = offset + length
        if end <= self.size:
            # FreeBSD's disks, and macOS's raw ones, give only whole sectors.
            start = self.file.seek(offset - offset % LARGEST_DISK_SECTOR)
            sectors = self.file.read(min(end + -end % LARGEST_DISK_SECTOR, self.size) - start)
            if start + len(sectors) >= end:
                return sectors[offset - start : end - start]
        raise Refusal(f"it is cut short: its header needs {end} bytes")

    def has(self, offset: int, magic: bytes) -> bool:
        return offset + len(magic) <= self.size and self.read(offset, len(magic)) == magic
