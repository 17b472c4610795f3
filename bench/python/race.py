"""race.py LIBRARY: races the Python package against EVP from C, and against other packages.

LIBRARY is evp.c, built. The contenders take turns, and each one's best time counts.
It prints Markdown tables. No figure is judged.
"""

import ctypes
import math
import platform
import random
import sys
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version

import skein
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from pykeepass.kdbx_parsing.twofish import Twofish as KeePassTwofish

import seine_crypto
from seine_crypto import AEAD, Cipher, algorithms, cmac, skein512

Work = Callable[[], object]

MIB = 1 << 20
TURNS, TURN_SECONDS = 200, 0.001
THREAD_SECONDS = 0.05
SKEINS = {f"skein{bits}": f"SKEIN-{bits}-MAC" for bits in (256, 512, 1024)}
LARGE_ROWS = [
    *SKEINS,
    "twofish-256-cmac",
    "twofish-256-gcm",
    "twofish-256-gcm decrypt",
    "twofish-256-ocb",
    "twofish-256-xts",
    "twofish-256-ctr",
    "twofish-256-cbc",
    "twofish-256-cbc decrypt",
    "twine-128-ctr",
    "threefish-512-ctr",
    "skein-512-stream",
]


def sample(length: int) -> bytes:
    return random.Random(length).randbytes(length)


def race(*contenders: Work, turns: int = TURNS) -> list[float]:
    """Return each one's seconds for a call."""
    timers = [timeit.Timer(work) for work in contenders]
    counts = [math.ceil(TURN_SECONDS / min(timer.repeat(3, 1))) for timer in timers]
    times = [
        [timer.timeit(count) / count for timer, count in zip(timers, counts, strict=True)]
        for _ in range(turns)
    ]
    return [min(each) for each in zip(*times, strict=True)]


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def speed(length: int, seconds: float) -> str:
    rate = length / seconds / 1e6
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.2g}"


def from_c(
    library: ctypes.CDLL, label: str, key: bytes, iv: bytes, data: bytes, answer: bytes
) -> Work:
    name, _, decrypts = label.partition(" ")
    library.job_new.restype, library.job_run.restype = ctypes.c_void_p, ctypes.c_bool
    job = library.job_new(
        SKEINS.get(name, name).encode(), key, ctypes.c_size_t(len(key)), not decrypts
    )
    out = ctypes.create_string_buffer(len(data) + 128)
    work = partial(library.job_run, ctypes.c_void_p(job), iv, out, data, len(data))
    if not (job and work() and out.raw.startswith(answer)):
        sys.exit(f"race.py: C and Python disagree on {label}")
    return work


def large_message(label: str) -> tuple[Callable[[], bytes], bytes, bytes, bytes]:
    """Return a call of the package, and the key, the IV and the data that it uses."""
    (name, _, decrypts), data = label.partition(" "), sample(MIB)
    if name in SKEINS:
        return lambda: getattr(seine_crypto, name)(data).digest(), b"", b"", data
    if name not in algorithms():
        key = sample(32)
        return lambda: cmac(name, key, data).digest(), key, b"", data

    sizes = algorithms()[name]
    key, iv = sample(sizes.key_size), sample(sizes.iv_size)
    if sizes.tag_size:
        aead = AEAD(name, key)
        data = aead.encrypt(iv, data) if decrypts else data
        return partial(aead.decrypt if decrypts else aead.encrypt, iv, data), key, iv, data
    cipher = Cipher(name, key)
    data = cipher.encrypt(data, iv) if decrypts else data
    return partial(cipher.decrypt if decrypts else cipher.encrypt, data, iv), key, iv, data


def report_large_messages(library: ctypes.CDLL) -> None:
    heading("1 MiB", "Python, MB/s", "EVP from C, MB/s", "Ratio")
    for label in LARGE_ROWS:
        work, key, iv, data = large_message(label)
        python, c = race(work, from_c(library, label, key, iv, data, work()))
        row(label, speed(MIB, python), speed(MIB, c), f"{c / python:.2f}")


def report_short_messages() -> None:
    key, nonce, short, message = sample(32), sample(12), sample(32), sample(64)
    gcm, ocb, aes = AEAD("twofish-256-gcm", key), AEAD("twofish-256-ocb", key), AESGCM(key)
    sealed, by_aes = gcm.encrypt(nonce, message), aes.encrypt(nonce, message, None)
    their_skein512 = skein.skein512
    rows: list[tuple[str, Work, str, Work]] = [
        (
            "skein512, 32 bytes",
            lambda: skein512(short).digest(),
            "PySkein",
            lambda: their_skein512(short).digest(),
        ),
        (
            "twofish-256-gcm, 64 bytes",
            lambda: gcm.encrypt(nonce, message, None),
            "AESGCM",
            lambda: aes.encrypt(nonce, message, None),
        ),
        (
            "twofish-256-gcm decrypt, 64 bytes",
            lambda: gcm.decrypt(nonce, sealed, None),
            "AESGCM",
            lambda: aes.decrypt(nonce, by_aes, None),
        ),
        (
            "twofish-256-ocb, 64 bytes",
            lambda: ocb.encrypt(nonce, message, None),
            "AESGCM",
            lambda: aes.encrypt(nonce, message, None),
        ),
    ]
    heading("One call", "Seine, ns", "Peer", "Peer, ns", "Time over the peer's")
    for label, ours, peer, theirs in rows:
        own, other = race(ours, theirs)
        row(label, f"{own * 1e9:.0f}", peer, f"{other * 1e9:.0f}", f"{own / other:.2f}")


def report_threads() -> None:
    def repeat(work: Work) -> float:
        count, end = 0, time.perf_counter() + THREAD_SECONDS
        while time.perf_counter() < end:
            work()
            count += 1
        return count / (time.perf_counter() - end + THREAD_SECONDS)

    heading("1 MiB, with one object", "One thread, MB/s", "Two threads, MB/s", "Ratio")
    with ThreadPoolExecutor(2) as pool:
        for label in ["skein512", "twofish-256-gcm", "twofish-256-cbc"]:
            work = large_message(label)[0]
            rates = [[sum(pool.map(repeat, [work] * count)) for count in (1, 2)] for _ in range(30)]
            one, two = map(max, zip(*rates, strict=True))
            row(label, speed(MIB, 1 / one), speed(MIB, 1 / two), f"{two / one:.2f}")


def report_other_packages() -> None:
    key, iv, data = sample(32), sample(16), sample(16384)
    blocks = [data[start : start + 16] for start in range(0, len(data), 16)]
    ecb, cbc = (Cipher(f"twofish-256-{mode}", key, padding="none") for mode in ("ecb", "cbc"))
    stream = Cipher("skein-512-stream", key)
    keepass = partial(KeePassTwofish.new, key, mode=KeePassTwofish.MODE_CBC, IV=iv)
    rows: list[tuple[str, Work, str, Work]] = [
        (
            "skein512",
            lambda: skein512(data).digest(),
            "PySkein",
            lambda: skein.skein512(data).digest(),
        ),
        (
            "skein-512-stream",
            lambda: stream.encrypt(data, iv),
            "PySkein",
            lambda: skein.StreamCipher(key, iv).encrypt(data),
        ),
        (
            "twofish-256-cbc decrypt",
            lambda: cbc.decrypt(data, iv),
            "pykeepass",
            lambda: keepass().decrypt(data),
        ),
    ]
    if sys.version_info < (3, 12):  # The last that it imports in.
        from twofish import Twofish

        theirs = partial(map, Twofish(key).encrypt, blocks)
        rows += [
            ("twofish-256-ecb", lambda: ecb.encrypt(data), "twofish", lambda: b"".join(theirs())),
            (
                "twofish-256-ecb, a block a call",
                lambda: b"".join(map(ecb.encrypt, blocks)),
                "twofish",
                lambda: b"".join(theirs()),
            ),
        ]
    heading("16 KiB", "Seine, MB/s", "Peer", "Peer, MB/s", "Ratio")
    for label, ours, peer, other_work in rows:
        if ours() != other_work():
            sys.exit(f"race.py: {peer} disagrees on {label}")
        own, other = race(ours, other_work, turns=10)
        row(label, speed(len(data), own), peer, speed(len(data), other), f"{other / own:,.1f}")


def main(library: str) -> None:
    peers = (
        f"{name} {version(name)}" for name in ("cryptography", "PySkein", "twofish", "pykeepass")
    )
    print(f"Seine {seine_crypto.BUILD_INFO}\nPython {platform.python_version()},", ", ".join(peers))
    report_large_messages(ctypes.CDLL(library))
    report_short_messages()
    report_threads()
    report_other_packages()


if __name__ == "__main__":
    main(*sys.argv[1:])
