"""What the tests share. The commands are those in $SEINE_COMMANDS, by default build-test's."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from seine_crypto import AEAD, Cipher, algorithms

SOURCE = Path(__file__).resolve().parents[2]
VECTORS = Path(os.environ.get("SEINE_VECTORS", SOURCE / "../shared/vectors"))
COMMANDS = Path(os.environ.get("SEINE_COMMANDS", SOURCE / "build-test/command"))

CIPHERS = [each for each in algorithms().values() if not each.tag_size]
AEADS = [each for each in algorithms().values() if each.tag_size]


def for_each(chosen):
    return pytest.mark.parametrize("algorithm", chosen, ids=lambda each: each.name)


def sample(length, seed=0):
    return random.Random(seed).randbytes(length)


def counting(first, length):
    return bytes((first + i) % 251 for i in range(length))


def key_for(algorithm):
    return sample(algorithm.key_size, seed=1)


def iv_for(algorithm):
    return sample(algorithm.iv_size, seed=2) or None


def new_cipher(algorithm):
    """Return an AEAD or a Cipher, with only the options that it cannot do without."""
    options = {"cts_mode": "CS1"} if algorithm.name.endswith("-cts") else {}
    return (AEAD if algorithm.tag_size else Cipher)(algorithm.name, key_for(algorithm), **options)


def published(path):
    if not VECTORS.is_dir():
        pytest.skip("the vectors are missing")
    return VECTORS / path


def records(path):
    """Yield each paragraph's "Name = value" lines, and the last [section] as "Section"."""
    section = None
    for paragraph in path.read_text().split("\n\n"):
        section = next(iter(re.findall(r"^\[(.*)\]$", paragraph, re.MULTILINE)), section)
        if fields := dict(re.findall(r"^([\w-]+) = ?(.*)$", paragraph, re.MULTILINE)):
            yield fields | {"Section": section}


def octets(record, name):
    return bytes.fromhex(record.get(name, ""))


def computed(pattern):
    """Return those records of the slow, separate implementation whose algorithm matches."""
    everything = records(SOURCE / "tests/data/computed.txt")
    found = [record for record in everything if re.fullmatch(pattern, record["Algorithm"])]
    assert found
    return found


def seine(*arguments, data=b""):
    # The command is not built for a sanitizer that Python may have been given.
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    command = [COMMANDS / "seine", *map(str, arguments)]
    return subprocess.run(
        command, input=data, stdout=subprocess.PIPE, check=True, env=environment
    ).stdout


def raw_encrypt(name, key, data, *more, **options):
    for option, value in options.items():
        if value is not None:
            more += (
                f"--{option.replace('_', '-')}",
                value.hex() if type(value) is bytes else value,
            )
    return seine("raw", "encrypt", name, "--key", key.hex(), *more, data=data)


def code_blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
