"""Data past 2 GiB, where EVP's int ends. The input is untouched memory, which costs nothing."""

import mmap

import pytest

from seine_crypto import AEAD, Cipher, algorithms, skein512
from support import new_cipher, sample

SIZE, KEY, IV = (1 << 31) + 77, sample(32), sample(16)
PIECE = 1 << 20


@pytest.fixture
def huge():
    with mmap.mmap(-1, SIZE, flags=mmap.MAP_PRIVATE) as mapped, memoryview(mapped) as view:
        view[-1] = 1
        yield view


def test_a_mode_with_one_update_refuses_it(huge):
    for name in ["twofish-256-cbc-cts", "twofish-128-xts", "twofish-256-wrap-pad"]:
        cipher, iv = new_cipher(algorithms()[name]), None if "wrap" in name else IV
        with pytest.raises(ValueError, match="at most"):
            cipher.encrypt(huge, iv)
        with pytest.raises(ValueError, match="at most"):
            cipher.decryptor(iv).update(huge)
    for name in ["twofish-256-ccm", "twofish-128-siv", "twofish-256-gcm-siv"]:
        with pytest.raises(ValueError, match="at most"):
            AEAD(name, KEY).decrypt(IV[: 7 if "ccm" in name else 12], huge)
    for name in ["twofish-256-ccm", "twofish-128-siv"]:
        with pytest.raises(ValueError, match="at most"):
            AEAD(name, KEY).encrypt(IV[:12], b"text", huge)


def test_twines_limit_counts_all_of_an_objects_messages(huge):
    limit, iv = 1 << 28, IV[:8]
    cipher = Cipher("twine-128-cfb8", IV)
    # These share no context: they overlap, and one of them is abandoned.
    finished, abandoned = cipher.encryptor(iv), cipher.encryptor(iv)
    assert finished.update(bytes(100)) + finished.finalize() == abandoned.update(bytes(100))
    cipher.decrypt(cipher.encrypt(bytes(100), iv), iv)
    del abandoned
    with pytest.raises(ValueError, match=f"at most {limit} bytes under one key"):
        cipher.encrypt(huge[: limit - 299], iv)
    with pytest.raises(ValueError, match="under one key"):
        AEAD("twine-128-eax", IV).encrypt(iv, huge)


def test_twines_limit_counts_messages_under_way(huge):
    limit, iv = 1 << 28, IV[:8]
    cipher = Cipher("twine-128-cfb8", IV)
    first, second = cipher.encryptor(iv), cipher.encryptor(iv)
    expected = first.update(bytes(100))
    with pytest.raises(ValueError, match="under one key"):
        second.update(huge[: limit - 99])
    # The refused text has cost the key nothing.
    assert cipher.encrypt(bytes(100), iv) == expected


@pytest.mark.slow
def test_a_hash(huge):
    in_pieces = skein512(tree=True)
    for start in range(0, SIZE, PIECE):
        in_pieces.update(huge[start : start + PIECE])
    assert skein512(huge, tree=True).digest() == in_pieces.digest()


@pytest.mark.slow
def test_a_cipher(huge):
    cipher = Cipher("threefish-256-ctr", KEY)
    whole, context = cipher.encrypt(huge, IV), cipher.encryptor(IV)
    assert len(whole) == SIZE
    for start in range(0, SIZE, PIECE):
        assert whole.startswith(context.update(huge[start : start + PIECE]), start)


@pytest.mark.slow
def test_associated_data(huge):
    gcm = AEAD("twofish-256-gcm", KEY)
    before = gcm.encrypt(IV, b"", huge)
    huge[-1] = 2
    assert gcm.encrypt(IV, b"", huge) != before
