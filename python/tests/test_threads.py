"""Shared objects give right answers from many threads, and long calls let others run."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from seine_crypto import AEAD, Cipher, InvalidTag, skein512, skein_pbkdf
from support import sample

KEY, IV, LARGE, LONG = sample(32), sample(16), sample(20_000), bytes(1 << 19)


@pytest.fixture
def no_forced_switches():
    """Another thread then runs only when this one waits, or a call lets go of the interpreter."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


def on_threads(work, count=240):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(work, range(count)))


@pytest.mark.parametrize("name", ["twofish-256-gcm", "twofish-128-siv", "threefish-256-eax"])
def test_one_aead(name):
    shared = AEAD(name, KEY)

    def work(i):
        nonce, text = sample(12 + i % 2, i), LARGE[: i * 80]
        sealed = shared.encrypt(nonce, text, text)
        with pytest.raises(InvalidTag):
            shared.decrypt(nonce, sealed, b"other")
        return shared.decrypt(nonce, sealed, text), sealed

    for i, (text, sealed) in enumerate(on_threads(work)):
        assert text == LARGE[: i * 80]
        assert sealed == AEAD(name, KEY).encrypt(sample(12 + i % 2, i), text, text)


def test_one_cipher():
    shared = Cipher("twofish-256-cbc", KEY)

    def work(i):
        context = shared.encryptor(sample(16, i))
        return shared.decrypt(context.update(LARGE[i:]) + context.finalize(), sample(16, i))

    assert on_threads(work) == [LARGE[i:] for i in range(240)]


def test_one_hash():
    shared = skein512()

    def work(i):
        shared.update(bytes(20_000 if i % 2 else 1000))
        return shared.copy().digest() if i % 3 else shared.digest()

    seen, growing, possible = on_threads(work), skein512(), set()
    for _ in range(120 * 21):
        growing.update(bytes(1000))
        possible.add(growing.digest())
    assert shared.digest() == growing.digest()
    assert possible.issuperset(seen)


def during(update, call):
    """Without forced switches, `call` starts once another thread is in `update`, or past it."""
    other = threading.Thread(target=update, args=[LONG])
    other.start()
    result = call()
    other.join()
    return result


@pytest.mark.usefixtures("no_forced_switches")
def test_a_digest_waits_for_an_update_that_is_under_way():
    shared, alone = skein512(LARGE), skein512(LARGE)
    for _ in range(20):
        alone.update(LONG)
        assert during(shared.update, shared.digest) == alone.digest()


@pytest.mark.usefixtures("no_forced_switches")
def test_a_piece_of_a_message_waits_for_the_one_before_it():
    shared, alone = (Cipher("threefish-256-cbc", KEY).encryptor(IV) for _ in "12")
    for _ in range(4):
        alone.update(LONG)
        assert during(shared.update, lambda: shared.update(KEY)) == alone.update(KEY)


def test_one_message_is_updated_until_it_is_finalized():
    cipher = Cipher("twofish-256-ctr", KEY)
    shared = cipher.encryptor(IV)

    def work(i):
        try:
            return shared.finalize() if i == 200 else shared.update(bytes(5000))
        except ValueError:
            return b""

    pieces = [piece for piece in on_threads(work) if piece]
    stream = cipher.encrypt(bytes(5000 * len(pieces)), IV)
    assert len(pieces) > 190
    assert set(pieces) == {stream[i : i + 5000] for i in range(0, len(stream), 5000)}


@pytest.mark.parametrize(
    "call",
    [
        skein512,
        skein512().update,
        lambda data: skein512(key=data),
        lambda data: skein512(person=data),
        lambda data: AEAD("twofish-256-gcm", KEY).encrypt(IV, b"", data),
        lambda data: Cipher("twofish-256-ctr", KEY).encrypt(data, IV),
        lambda data: Cipher("twofish-128-xts", KEY).encrypt(data, IV),
        lambda data: AEAD("twofish-256-ocb", KEY).encrypt(IV[:12], data),
        lambda _: skein_pbkdf(b"password", IV, 50_000, 32),
    ],
)
@pytest.mark.usefixtures("no_forced_switches")
def test_a_long_call_lets_another_thread_run(call):
    data, gate, ran = bytes(1 << 20), threading.Lock(), []
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    gate.acquire()
    try:
        other.start()
        gate.release()
        for _ in range(10_000):
            if not ran:
                call(data)
        assert ran
    finally:
        other.join()
