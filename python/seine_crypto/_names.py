"""The names that the provider offers, and what to say of one that it does not."""

from typing import NamedTuple

from ._native import catalog


class Algorithm(NamedTuple):
    """A cipher's usual sizes, in bytes. With a tag it is for AEAD, and without for Cipher."""

    name: str
    key_size: int
    iv_size: int
    block_size: int
    tag_size: int


def algorithms() -> dict[str, Algorithm]:
    """Return every cipher for AEAD and Cipher, with its sizes, by name."""
    ciphers, _ = catalog()
    return {row[0]: Algorithm(*row) for row in ciphers}


def explain(taker: str, name: str) -> str:
    """Say why `taker`, which is "AEAD", "Cipher" or "cmac", refuses a name."""
    if taker == "cmac":
        _, macs = catalog()
        cmacs = ", ".join(mac for mac in macs if mac.endswith("-cmac"))
        return f"{name!r} is no CMAC; use one of {cmacs}"

    from difflib import get_close_matches  # Slow to import, and only an error needs it.

    names = [
        each.name for each in algorithms().values() if bool(each.tag_size) == (taker == "AEAD")
    ]
    near = get_close_matches(name.lower()[:100], names)
    hint = f"did you mean {' or '.join(near)}? " if near else ""
    return f"{taker} has no {name!r}; {hint}seine_crypto.algorithms() lists the names"
