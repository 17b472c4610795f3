"""AEAD, against `seine raw` and outside answers."""

import pytest

from seine_crypto import AEAD, InvalidTag
from support import (
    AEADS,
    SOURCE,
    counting,
    for_each,
    key_for,
    octets,
    published,
    raw_encrypt,
    records,
    sample,
)


def nonce_for(algorithm):
    return sample(algorithm.iv_size or 12, seed=2)


def sealed_by_raw(algorithm, nonce, text, associated, **options):
    more = ["--aad", associated.hex(), "--iv" if algorithm.iv_size else "--aad", nonce.hex()]
    return raw_encrypt(algorithm.name, key_for(algorithm), text, *more, **options)


@for_each(AEADS)
def test_the_same_as_seine_raw(algorithm):
    tweak = sample(16) if algorithm.name.startswith("threefish") else None
    aead, nonce = AEAD(algorithm.name, key_for(algorithm), tweak=tweak), nonce_for(algorithm)
    for text, associated in [(b"", b""), (sample(77), b"header"), (sample(5001), sample(3000))]:
        sealed = aead.encrypt(nonce, text, associated)
        assert sealed == sealed_by_raw(algorithm, nonce, text, associated, tweak=tweak)
        assert len(sealed) == len(text) + algorithm.tag_size
        assert aead.decrypt(nonce=nonce, data=sealed, associated_data=associated) == text


@for_each([each for each in AEADS if not each.name.endswith("siv")])
def test_other_lengths_of_tag_and_nonce(algorithm):
    aead = AEAD(algorithm.name, key_for(algorithm), tag_length=8)
    for nonce in map(sample, [7, 13, 7]):
        sealed = aead.encrypt(nonce, b"text", b"header")
        assert sealed == sealed_by_raw(algorithm, nonce, b"text", b"header", tag_length=8)
        assert aead.decrypt(nonce, sealed, b"header") == b"text"


@for_each(AEADS)
@pytest.mark.parametrize("text", [b"", b"seventeen bytes.."])
def test_every_change_is_an_invalid_tag(algorithm, text):
    aead, nonce = AEAD(algorithm.name, key_for(algorithm)), nonce_for(algorithm)
    sealed = aead.encrypt(nonce, text, b"header")
    flipped = [sealed[:i] + bytes([x ^ 1]) + sealed[i + 1 :] for i, x in enumerate(sealed)]
    cut = [sealed[:length] for length in range(len(sealed))]
    wrong = [(nonce, each, b"header") for each in [*flipped, *cut, sealed + b"\0"]]
    for arguments in [*wrong, (nonce[::-1], sealed, b"header"), (nonce, sealed, None)]:
        with pytest.raises(InvalidTag):
            aead.decrypt(*arguments)
        assert aead.decrypt(nonce, sealed, b"header") == text


def test_siv_takes_a_list_whose_last_string_is_the_nonce():
    key = sample(64)
    siv = AEAD("twofish-256-siv", key)
    expected = raw_encrypt(siv.name, key, b"text", "--aad", "01", "--aad", "", "--aad", "02")
    assert siv.encrypt(b"\2", b"text", [b"\1", b""]) == expected
    assert siv.encrypt(None, b"text", (b"\1", b"", bytearray(b"\2"))) == expected
    assert siv.decrypt(None, expected, [b"\1", b"", b"\2"]) == b"text"
    assert siv.encrypt(None, b"text") == raw_encrypt(siv.name, key, b"text")
    assert siv.encrypt(None, b"text", []) == siv.encrypt(None, b"text")
    assert siv.encrypt(None, b"text", b"") != siv.encrypt(None, b"text")


def test_what_bouncycastle_wrote():
    lines = (SOURCE / "tests/command/data/other-programs.txt").read_text().splitlines()
    written = {name: bytes.fromhex(digits) for name, digits in map(str.split, lines)}
    key, nonce = counting(0, 32), counting(128, 12)
    text = b"Written by another program, and read by Seine.\n"
    assert AEAD("twofish-256-gcm", key).encrypt(nonce, text, counting(192, 5)) == written["gcm.bin"]
    assert AEAD("twofish-256-eax", key, tag_length=8).decrypt(nonce, written["eax.bin"]) == text


def test_botans_eax():
    case, checked = {}, 0
    for fields in records(published("botan/aead_eax.vec")):
        case = case | fields if fields["Section"] == case.get("Section") else fields
        key, nonce, text, sealed = (octets(case, name) for name in ("Key", "Nonce", "In", "Out"))
        name = f"{'twofish' if 'Twofish' in case['Section'] else 'threefish'}-{8 * len(key)}-eax"
        aead = AEAD(name, key, tag_length=len(sealed) - len(text))
        assert aead.encrypt(nonce, text, octets(case, "AD")) == sealed
        assert aead.decrypt(nonce, sealed, octets(case, "AD")) == text
        checked += 1
    assert checked > 30
