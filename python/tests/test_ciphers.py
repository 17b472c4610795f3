"""Cipher, against `seine raw` and outside answers, whole and in pieces."""

import random

import pytest

from seine_crypto import Cipher, algorithms
from support import (
    CIPHERS,
    computed,
    for_each,
    iv_for,
    key_for,
    new_cipher,
    octets,
    published,
    raw_encrypt,
    records,
    sample,
    seine,
)

PADDED = [each for each in CIPHERS if each.name.endswith(("-ecb", "-cbc"))]
HELD = [each for each in CIPHERS if each.name.endswith(("-cts", "-xts", "-wrap", "-wrap-pad"))]


def in_pieces(context, data, seed):
    chooser, output = random.Random(seed), b""
    while data:
        size = chooser.choice([0, 1, 7, 8, 16, 33, 128, 2500])
        output, data = output + context.update(data[:size]), data[size:]
    return output + context.finalize()


def expect_both_ways(cipher, iv, text, encrypted):
    assert cipher.encrypt(text, iv) == encrypted
    assert cipher.decrypt(iv=iv, data=encrypted) == text
    assert in_pieces(cipher.encryptor(iv), text, len(text)) == encrypted
    assert in_pieces(cipher.decryptor(iv=iv), encrypted, len(text)) == text


def test_the_names_are_those_of_seine_list():
    rows = map(str.split, seine("list").decode().lower().split("\n\n")[0].splitlines()[1:])
    listed = {
        name: (int(key), int(iv.strip("-") or 0), int(block)) for name, key, iv, block in rows
    }
    assert [(name, each[1:4]) for name, each in algorithms().items()] == list(listed.items())
    assert algorithms()["threefish-1024-cbc"] == ("threefish-1024-cbc", 128, 16, 128, 0)
    assert algorithms()["twine-80-eax"] == ("twine-80-eax", 10, 8, 8, 8)


def test_any_of_a_ciphers_names():
    assert Cipher("Twofish256", bytes(32)).name == "twofish-256-cbc"
    assert Cipher("THREEFISH-1024-CTR", bytes(128)).block_size == 128


@for_each(CIPHERS)
def test_the_same_as_seine_raw(algorithm):
    name, key, iv = algorithm.name, key_for(algorithm), iv_for(algorithm)
    tweak = sample(16) if name.startswith("threefish") else None
    options = {"tweak": tweak, "cts_mode": "CS2" if name.endswith("-cts") else None}
    cipher = Cipher(name, key, **options)
    for text in map(sample, [32 if name.endswith(("-lrw", "-wrap")) else 37, 3072]):
        expect_both_ways(cipher, iv, text, raw_encrypt(name, key, text, iv=iv, **options))


@for_each(PADDED)
def test_padding_is_at_the_true_block(algorithm):
    key, iv, block = key_for(algorithm), iv_for(algorithm), algorithm.block_size
    bare, pkcs7, zero = (Cipher(algorithm.name, key, padding=p) for p in ("none", "pkcs7", "zero"))
    for length in [0, 1, block - 1, block, block + 1, 3 * block, 2047, 2048, 2049]:
        text, count = b"x" * length, block - length % block
        expect_both_ways(pkcs7, iv, text, bare.encrypt(text + bytes([count] * count), iv))
        expect_both_ways(zero, iv, text, bare.encrypt(text + bytes(count % block), iv))
    assert zero.decrypt(bare.encrypt(bytes(2 * block), iv), iv) == bytes(block)

    too_long = bytes([block + 1] * 2 * block)
    for text in [b"", bytes(block), bytes(4096), too_long, b"x" * (block - 3) + b"\2\3\3"]:
        with pytest.raises(ValueError, match="wrong padding"):
            pkcs7.decrypt(bare.encrypt(text, iv), iv)


@for_each(HELD)
def test_some_modes_hold_everything_until_finalize(algorithm):
    cipher, iv = new_cipher(algorithm), iv_for(algorithm)
    context = cipher.encryptor(iv)
    assert [context.update(bytes(24)) for _ in range(3)] == [b""] * 3
    assert context.finalize() == cipher.encrypt(bytes(72), iv)


def test_a_key_wrap_forgets_its_last_iv():
    key, text = sample(32), sample(24)
    wrap = Cipher("twofish-256-wrap", key)
    assert wrap.encrypt(text, bytes(8)) != raw_encrypt(wrap.name, key, text)
    assert wrap.encrypt(text) == raw_encrypt(wrap.name, key, text)
    with pytest.raises(ValueError, match="key or IV is wrong"):
        wrap.decrypt(wrap.encrypt(text, bytes(8)))


@pytest.mark.parametrize(
    ("name", "key", "lengths"),
    [("threefish-512-cbc", 64, [64, 16, 64]), ("skein-512-stream", 17, [16, 0, 0, 128, 16])],
)
def test_each_call_has_its_own_length_of_iv(name, key, lengths):
    cipher = Cipher(name, sample(key))
    for iv in map(sample, lengths):
        assert cipher.encrypt(b"text", iv) == raw_encrypt(name, sample(key), b"text", iv=iv)


def test_messages_in_pieces_are_separate_and_outlive_their_cipher():
    cipher = Cipher("twofish-128-ctr", bytes(16))
    expected = [cipher.encrypt(bytes(40), sample(16, seed)) for seed in (1, 2)]
    contexts = [cipher.encryptor(sample(16, seed)) for seed in (1, 2)]
    del cipher
    starts = [context.update(bytes(7)) for context in contexts]
    assert [s + c.update(bytes(33)) for s, c in zip(starts, contexts, strict=True)] == expected


def test_xts_decrypts_under_a_key_that_it_will_not_encrypt_with():
    xts = Cipher("twofish-128-xts", bytes(32))
    assert len(xts.decrypt(bytes(16), bytes(16))) == 16
    with pytest.raises(ValueError, match="halves differ"):
        xts.encrypt(bytes(16), bytes(16))


@for_each([each for each in CIPHERS if not each.name.endswith("-cts")])
def test_padding_none_is_only_for_the_modes_that_never_pad(algorithm):
    key, iv = key_for(algorithm), iv_for(algorithm)
    if algorithm in PADDED:
        with pytest.raises(ValueError, match=r"padding='none' for no padding.*'pkcs7'"):
            Cipher(algorithm.name, key, padding=None)
    else:
        expected = new_cipher(algorithm).encrypt(bytes(32), iv)
        assert Cipher(algorithm.name, key, padding=None).encrypt(bytes(32), iv) == expected


def test_the_papers_twofish_block():
    twofish = Cipher("twofish-128-ecb", bytes(16), padding="none")
    assert twofish.encrypt(bytes(16)).hex() == "9f589f5cf6122c32b6bfec2f2ae8c35a"


def test_the_separate_implementations_streams():
    for case in computed(r".*-(CTR|STREAM)"):
        key, iv, text, output = (octets(case, name) for name in ("Key", "IV", "Input", "Output"))
        cipher = Cipher(case["Algorithm"], key, tweak=octets(case, "tweak") or None)
        expect_both_ways(cipher, iv, text, output)


def test_bouncycastles_modes():
    modes = ("ECB", "CBC", "CFB", "CFB8", "OFB", "OFB8", "CTR")
    cases = [case for case in records(published("bouncycastle/modes.txt")) if case["Mode"] in modes]
    assert len(cases) == 32
    for case in cases:
        key, iv = octets(case, "Key"), octets(case, "IV") or None
        name = f"{case['Cipher'].partition('-')[0]}-{8 * len(key)}-{case['Mode']}"
        padding = case["Padding"].lower() if case["Mode"] in ("ECB", "CBC") else None
        text, encrypted = octets(case, "Plaintext"), octets(case, "Ciphertext")
        expect_both_ways(Cipher(name, key, padding=padding), iv, text, encrypted)


def test_the_three_kinds_of_stealing():
    key, iv, text = sample(32), sample(16), sample(37)
    cbc = Cipher("twofish-256-cbc", key, padding="zero").encrypt(text, iv)
    in_order, swapped = cbc[:21] + cbc[32:], cbc[:16] + cbc[32:] + cbc[16:21]
    for mode, expected in [("CS1", in_order), ("CS2", swapped), ("CS3", swapped)]:
        expect_both_ways(Cipher("twofish-256-cbc-cts", key, cts_mode=mode), iv, text, expected)
