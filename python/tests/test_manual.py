"""The code of docs/python.md runs, and the package explains itself."""

import seine_crypto
from support import SOURCE, code_blocks


def test_the_manuals_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "README.md").write_text("a file to read")
    blocks = code_blocks((SOURCE / "docs/python.md").read_text(), "python")
    assert len(blocks) >= 6
    for block in blocks:
        exec(block, {})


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
