"""The code of docs/python.md runs, and the package explains itself."""

import pytest

import seine_crypto
from support import SOURCE, code_blocks, published

BLOCKS = code_blocks((SOURCE / "docs/python.md").read_text(), "python")


def test_the_manuals_code():
    assert len(BLOCKS) >= 5
    for block in BLOCKS:
        exec(block, {})


def test_the_password_safe_recipe_opens_a_real_safe():
    safe, names = published("real/pypwsafe_simple.psafe3").read_bytes(), {}
    exec(next(block for block in BLOCKS if "PWS3" in block), names)
    fields_of = names["password_safe_fields"]

    fields = fields_of(safe, "bogus12345")
    assert len(fields) == 104
    assert [data for kind, data in fields if kind in (3, 6)][-2:] == [b"Test Five", b"my password"]
    for content, password in [(safe, "wrong"), (b"", "bogus12345"), (b"\xff" * 999, "bogus12345")]:
        with pytest.raises(ValueError, match="wrong password, or no"):
            fields_of(content, password)
    for damaged in [safe[:1000] + bytes(16) + safe[1016:], safe[:-16]]:
        with pytest.raises(ValueError, match="damaged"):
            fields_of(damaged, "bogus12345")


def test_everything_public_has_a_docstring():
    things = [getattr(seine_crypto, name) for name in seine_crypto.__all__]
    members = [
        member
        for thing in things
        if isinstance(thing, type)
        for name, member in vars(thing).items()
        if not name.startswith("_")
    ]
    assert len(members) > 15
    assert [each for each in things + members if not each.__doc__] == []
