"""Wrong types, lengths and orders raise, say what is right, and leave nothing behind."""

import array
import contextlib
import copy
import ctypes
import gc
import mmap
import pickle
import random
import sys

import pytest

import seine_crypto
from seine_crypto import (
    AEAD,
    Cipher,
    CipherContext,
    Hash,
    InvalidTag,
    cmac,
    skein512,
    skein_kdf,
    skein_pbkdf,
)
from support import AEADS, CIPHERS, for_each, iv_for, new_cipher, sample

KEY, IV, NONCE = sample(32), sample(16), sample(12)
CBC, ECB = Cipher("twofish-256-cbc", KEY), Cipher("twine-128-ecb", IV)
CTS = Cipher("twofish-256-cbc-cts", KEY, cts_mode="CS3")
GCM, SIV = AEAD("twofish-256-gcm", KEY), AEAD("twofish-128-siv", KEY)

WRONG_VALUES = [
    (lambda: Cipher("twofish-265-cbc", KEY), "did you mean twofish-256-cbc"),
    (lambda: Cipher("aes-256-cbc", KEY), r"algorithms\(\) lists"),
    (lambda: Cipher("1.3.6.1.4.1.25258.3.2", bytes(64)), "Cipher has no"),
    (lambda: Cipher("twofish-256-cbc\0", KEY), "null"),
    (lambda: Cipher("twofish-256-cbc:x", KEY), "Cipher has no"),
    (lambda: Cipher("\x1b%s%n", KEY), r"'\\x1b%s%n'"),
    (lambda: Cipher("twofish-256-gcm", KEY), "use AEAD"),
    (lambda: AEAD("twofish-256-cbc", KEY), "use Cipher"),
    (lambda: AEAD("", KEY), "AEAD has no ''"),
    (lambda: Cipher("twofish-256-cbc", IV), "32 bytes, not 16"),
    (lambda: Cipher("threefish-1024-cbc", bytes(64)), "128 bytes, not 64"),
    (lambda: Cipher("skein-512-stream", bytes(15)), "16 to 128 bytes, not 15"),
    (lambda: Cipher("twofish-256-cbc", KEY, padding="PKCS5"), "'pkcs7', 'zero' or 'none'"),
    (lambda: Cipher("twofish-256-ctr", KEY, padding="none"), "for ECB and CBC"),
    (lambda: Cipher("twofish-256-cbc", KEY, tweak=IV), "for Threefish"),
    (lambda: AEAD("threefish-256-eax", KEY, tweak=b""), "16 bytes, not 0"),
    (lambda: Cipher("twofish-256-cbc", KEY, cts_mode="CS3"), "for CBC-CTS"),
    (lambda: Cipher("twofish-256-cbc-cts", KEY, cts_mode=""), "CS1, CS2 or CS3"),
    (lambda: Cipher("twofish-256-cbc-cts", KEY), "needs cts_mode: OpenSSL.*CS1.*Botan write 'CS3'"),
    (lambda: Cipher("twofish-256-cbc-cts", KEY, cts_mode=None), "needs cts_mode"),
    (lambda: Cipher("twofish-256-cbc", KEY, padding=""), "'pkcs7', 'zero' or 'none'"),
    (lambda: CBC.encrypt(b"text"), "needs an IV, usually of 16 bytes"),
    (lambda: CBC.decryptor(), "needs an IV"),
    (lambda: CBC.encrypt(b"text", b""), "16 bytes, not 0"),
    (lambda: CBC.encryptor(KEY), "16 bytes, not 32"),
    (lambda: ECB.encrypt(b"text", b""), "takes no IV"),
    (lambda: CBC.decrypt(bytes(17), IV), "blocks of 16 bytes here, not 17"),
    (lambda: Cipher("twofish-128-lrw", KEY).encrypt(b"text", IV), "blocks of 16 bytes"),
    (lambda: Cipher("threefish-256-ecb", KEY, padding="none").encrypt(IV), "blocks of 32 bytes"),
    (lambda: Cipher("twofish-128-xts", KEY).encrypt(b"text", IV), "at least 16 bytes"),
    (lambda: CTS.decrypt(b"text", IV), "at least 16 bytes"),
    (lambda: Cipher("twofish-256-wrap", KEY).encrypt(bytes(17)), "multiple of 8 bytes"),
    (lambda: Cipher("twofish-256-wrap-pad", KEY).encryptor().finalize(), "empty message"),
    (lambda: AEAD("twofish-256-gcm", KEY, tag_length=0), "from 1 to 16"),
    (lambda: AEAD("twine-128-eax", IV, tag_length=16), "from 1 to 8"),
    (lambda: AEAD("twofish-256-ccm", KEY, tag_length=5), "even length"),
    (lambda: AEAD("twofish-128-siv", KEY, tag_length=8), "must be 16"),
    (lambda: AEAD("threefish-512-ocb", bytes(64), tag_length=9), "8, 12 or 16"),
    (lambda: GCM.encrypt(None, b"text"), "needs a nonce, usually of 12 bytes"),
    (lambda: GCM.decrypt(b"", bytes(20)), "1 to 128 bytes, not 0"),
    (lambda: SIV.encrypt(NONCE, b"text", [b""] * 126), "at most 126"),
    (lambda: AEAD("twofish-256-ccm", KEY).encrypt(bytes(13), bytes(65536)), "65535.*shorter nonce"),
    (lambda: cmac("skein-512-mac", KEY), "use one of .*twofish-256-cmac"),
    (lambda: cmac("twofish-256-cmac", b""), "32 bytes, not 0"),
    (lambda: skein512(b"text", key=b""), "key is empty"),
    (lambda: skein512(key=bytearray(), tree=True), "key is empty"),
    (lambda: skein512(digest_size=0), "digest_size must be from 1"),
    (lambda: skein512(digest_size=-(2**70)), "digest_size must be from 1"),
    (lambda: skein512(digest_size=2**70), "digest_size must be from 1"),
    (lambda: skein512(tree=(1, 1)), "three numbers"),
    (lambda: skein512(tree=(0, 0, 0)), "leaf must be from 1 to 255"),
    (lambda: skein512(tree=(1, 257, 2)), "fanout must be from 1 to 255"),
    (lambda: skein512(tree=(1, 1, 1)), "height must be from 2 to 255"),
    (lambda: skein512(threads=0), "threads must be from 1"),
    (lambda: skein_kdf(b"", 32), "not empty"),
    (lambda: skein_kdf(KEY, 0), "length must be from 1"),
    (lambda: skein_kdf(KEY, 32, state=64), "256, 512 or 1024"),
    (lambda: skein_pbkdf(b"password", b"short", 1, 32), "at least 8 bytes"),
    (lambda: skein_pbkdf(b"password", IV, 0, 32), "iterations must be from 1"),
    (lambda: skein_pbkdf(b"password", IV, 2**70, 32), "iterations must be from 1"),
]

WRONG_TYPES = [
    lambda: skein512("text"),
    lambda: skein512(None),
    lambda: skein512(b"", 32),
    lambda: skein512(key=None),
    lambda: skein512(key=KEY, person="text"),
    lambda: skein512(digest_size=32.0),
    lambda: skein512(tree=1),
    lambda: skein512(tree=b"\1\1\2"),
    lambda: skein512(tree=(1, 1, "2")),
    lambda: skein512().update("text"),
    lambda: cmac("twofish-256-cmac", "k" * 32),
    lambda: skein_kdf("key", 32),
    lambda: skein_kdf(KEY, 32, state="512"),
    lambda: skein_pbkdf("password", IV, 1, 32),
    lambda: Cipher(b"twofish-256-cbc", KEY),
    lambda: Cipher("twofish-256-cbc", 32),
    lambda: Cipher("twofish-256-cbc", KEY, padding=False),
    lambda: Cipher("threefish-256-cbc", KEY, tweak=IV, cts_mode=3),
    lambda: CBC.encrypt("text", IV),
    lambda: CBC.encrypt(None, IV),
    CBC.encrypt,
    lambda: CBC.encrypt(b"text", IV, IV),
    lambda: CBC.encrypt(b"text", IV, iv=IV),
    lambda: CBC.encryptor(IV, IV),
    lambda: GCM.encrypt(NONCE),
    lambda: GCM.encrypt(NONCE, b"text", b"header", b"more"),
    lambda: CBC.encrypt(b"text", IV.hex()),
    lambda: CBC.encryptor(IV).update("text"),
    lambda: GCM.encrypt(NONCE, "text"),
    lambda: GCM.encrypt(NONCE, b"text", "header"),
    lambda: GCM.encrypt(NONCE, b"text", [b"header"]),
    lambda: SIV.encrypt(None, b"text", [b"one", "two"]),
    lambda: Cipher.__new__(Cipher),
    lambda: object.__new__(AEAD),
    lambda: Cipher.encrypt(GCM, b"text"),
    lambda: type("Subclass", (Cipher,), {}),
    lambda: pickle.dumps(GCM),
    lambda: copy.copy(skein512()),
    Hash,
    CipherContext,
]


def libcrypto_errors():
    """Return the oldest error of the libcrypto that the extension uses, or None if it is hidden."""
    peek = getattr(ctypes.CDLL(seine_crypto._native.__file__), "ERR_peek_error", None)
    return peek and peek()


@pytest.mark.parametrize(("call", "message"), WRONG_VALUES)
def test_a_wrong_value_says_what_is_right(call, message):
    # The second call must not get past the check in a context that the first left behind.
    for _ in range(2):
        with pytest.raises(ValueError, match=message):
            call()
    assert not libcrypto_errors()


@pytest.mark.parametrize("call", WRONG_TYPES)
def test_a_wrong_type(call):
    with pytest.raises(TypeError):
        call()


def test_an_invalid_tag_leaves_no_error_for_ssl():
    with pytest.raises(InvalidTag):
        GCM.decrypt(NONCE, bytes(40))
    assert not libcrypto_errors()


def test_a_message_ends_at_finalize_or_at_a_failure():
    finished, failed = CBC.encryptor(IV), CBC.decryptor(IV)
    finished.finalize()
    failed.update(b"text")
    with pytest.raises(ValueError, match="whole blocks"):
        failed.finalize()
    too_long = Cipher("twofish-128-xts", KEY).encryptor(IV)
    too_long.update(bytes(16 << 20))
    with pytest.raises(ValueError, match="at most 16777216 bytes"):
        too_long.update(b"x")
    for context in (finished, failed, too_long):
        with pytest.raises(ValueError, match="has ended"):
            context.update(bytes(16))
        with pytest.raises(ValueError, match="has ended"):
            context.finalize()


def test_any_bytes_like_object_is_taken_and_let_go():
    with mmap.mmap(-1, 32) as mapped:
        mapped.write(KEY)
        for data in [bytearray(KEY), memoryview(b"x" + KEY)[1:], array.array("I", KEY), mapped]:
            assert skein512(data, key=data).digest() == skein512(KEY, key=KEY).digest()
            assert Cipher("twofish-256-cbc", data).encrypt(data, IV) == CBC.encrypt(KEY, IV)
            assert GCM.encrypt(data, data, data) == GCM.encrypt(KEY, KEY, KEY)
            with pytest.raises(TypeError):
                GCM.encrypt(data, "text")
    with pytest.raises(BufferError):
        skein512(memoryview(KEY)[::2])


def test_an_object_keeps_its_own_copy_of_the_key():
    key = bytearray(sample(32))
    siv = AEAD("twofish-128-siv", key)
    key.clear()
    assert siv.encrypt(None, b"text") == SIV.encrypt(None, b"text")


def test_a_repr_shows_no_key():
    assert repr(CBC) == "<seine_crypto.Cipher twofish-256-cbc>"
    assert repr(GCM) == "<seine_crypto.AEAD twofish-256-gcm>"
    assert repr(skein512(key=KEY)) == "<seine_crypto.Hash skein512>"


@for_each(CIPHERS + AEADS)
def test_after_any_calls_an_object_is_as_good_as_new(algorithm):
    chooser, iv, text = random.Random(algorithm.name), iv_for(algorithm), sample(128)
    used, new = new_cipher(algorithm), new_cipher(algorithm)

    def call(method, iv, data):
        return method(iv, data) if algorithm.tag_size else method(data, iv)

    expected = call(new.encrypt, iv, text)
    for _ in range(40):
        some_iv = chooser.choice([iv, iv, None, *map(sample, [0, 1, 8, 13, 16, 32, 129])])
        data = sample(chooser.choice([0, 1, 15, 16, 17, 24, 128, 129, 256]))
        with contextlib.suppress(ValueError, InvalidTag):
            call(chooser.choice([used.encrypt, used.decrypt]), some_iv, data)
        assert call(used.encrypt, iv, text) == expected


def test_nothing_leaks():
    def work():
        for call in WRONG_TYPES + [call for call, _ in WRONG_VALUES[9:]]:
            with contextlib.suppress(TypeError, ValueError):
                call()
        skein512(bytes(3000), key=KEY, tree=[1, 1, 2]).copy().hexdigest()
        repr(cmac("twofish-256-cmac", KEY))
        CBC.decrypt(CBC.encrypt(KEY, IV), IV)
        Cipher("twofish-128-xts", KEY).encryptor(IV).update(KEY)
        SIV.decrypt(None, SIV.encrypt(None, KEY, [IV]), [IV])
        skein_pbkdf(KEY, IV, 1, 32)

    def in_use_after(turns):
        for _ in range(turns):
            work()
        gc.collect()
        # Python's cache of attributes keeps the names that it was asked for.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return sys.getallocatedblocks() + sum(map(sys.getrefcount, (KEY, IV, NONCE, CBC, Hash)))

    before = in_use_after(20)
    assert in_use_after(200) - before < 100
