"""Hashes, MACs and KDFs, against outside answers and as hashlib's users call them."""

import hashlib
import hmac
import io
import re

import pytest

from seine_crypto import cmac, skein256, skein512, skein1024, skein_kdf, skein_pbkdf
from support import SOURCE, computed, counting, octets, published, records, sample

SKEINS = {256: skein256, 512: skein512, 1024: skein1024}


def state_of(record):
    return int(re.search(r"\d+", record["Algorithm"])[0])


def test_the_papers_first_answer():
    digest = "0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2"
    assert skein256(b"\xff").hexdigest() == digest


def test_a_plain_hash_equals_one_with_its_default_options():
    for data in map(sample, range(0, 300, 8)):
        assert skein512(data).digest() == skein512(data=data, digest_size=64, person=b"").digest()


@pytest.mark.parametrize("skein", SKEINS.values())
def test_usedforsecurity_changes_nothing(skein):
    for value in (False, True):
        assert skein(b"abc", usedforsecurity=value).digest() == skein(b"abc").digest()


@pytest.mark.parametrize("length", [2047, 2048, 5000])
def test_long_arguments_give_what_the_kdf_does(length):
    long = sample(length)
    for key, info, person in [(long, b"", b""), (b"key", long, b""), (b"key", b"", long)]:
        mac = skein512(key=key, key_id=info, person=person)
        assert mac.digest() == skein_kdf(key, 64, info=info, person=person)


def test_the_designers_answers():
    checked = 0
    for case in published("skein/skein_golden_kat.txt").read_text().split("\n:Skein-")[1:]:
        state, bits, length = map(int, re.findall(r"\d+", case)[:3])
        if length % 8:
            continue
        fields = {
            name: bytes.fromhex(digits)
            for name, digits in re.findall(r"^(\w+).*:\n((?: +[0-9A-F ]+\n)*)", case, re.MULTILINE)
        }
        shape = re.search(r"leaf=(\w+), node=(\w+), maxLevels=(\w+)", case)
        tree = shape and tuple(int(number, 16) for number in shape.groups())
        keyed = {"key": fields["MAC"]} if fields.get("MAC") else {}
        hasher = SKEINS[state](fields["Message"], digest_size=bits // 8, tree=tree, **keyed)
        assert hasher.digest() == fields["Result"]
        checked += 1
    assert checked == 491 - 204


def test_bouncycastles_hmac():
    cases = [r for r in records(published("bouncycastle/skein.txt")) if "HMAC" in r["Algorithm"]]
    assert len(cases) == 13
    for case in cases:
        state, bits = map(int, re.findall(r"\d+", case["Algorithm"]))

        def skein(data=b"", state=state, size=bits // 8):
            return SKEINS[state](data, digest_size=size)

        mac = hmac.new(octets(case, "Key"), octets(case, "Message"), skein)
        assert mac.digest() == octets(case, "Output")


def test_every_argument_at_once():
    for case in computed(r"SKEIN-\d+-MAC"):
        hasher = SKEINS[state_of(case)](
            octets(case, "Input"),
            digest_size=int(case["size"]),
            key=octets(case, "key"),
            person=octets(case, "custom"),
            public_key=octets(case, "public-key"),
            key_id=octets(case, "key-id"),
            nonce=octets(case, "nonce"),
        )
        assert hasher.digest() == octets(case, "Output")


@pytest.mark.parametrize("tree", [True, (6, 1, 2), [6, 1, 2]])
def test_the_tree_of_skeinsum(tree):
    for case in computed(r".*-TREE"):
        expected = octets(case, "Output")
        data = bytes(int(case["InputZeroBytes"]))
        assert skein512(data, digest_size=len(expected), tree=tree).digest() == expected


def test_threads_leave_a_tree_unchanged():
    data = sample(2 << 20)
    assert skein512(data, tree=True, threads=3).digest() == skein512(data, tree=True).digest()
    assert skein512(data, tree=False).digest() == skein512(data).digest()


def test_key_derivation():
    for case in computed(r"SKEIN-\d+-KDF"):
        key, info, expected = (octets(case, name) for name in ("key", "info", "Output"))
        assert skein_kdf(key, len(expected), info=info, state=state_of(case)) == expected
    # The KDF is the MAC of an empty message.
    mac = skein512(digest_size=5000, key=b"key", person=b"app", key_id=b"info")
    assert skein_kdf(b"key", 5000, info=b"info", person=b"app") == mac.digest()


def test_derivation_from_a_password():
    for case in computed(r"SKEIN-\d+-PBKDF"):
        password, salt, expected = (octets(case, name) for name in ("pass", "salt", "Output"))
        count, state = int(case["iter"]), state_of(case)
        assert skein_pbkdf(password, salt, count, len(expected), state=state) == expected


def test_every_cmac_gives_its_released_output():
    frozen = (SOURCE / "tests/data/frozen.txt").read_text()
    cases = re.findall(r"^(\w+-(\d+)-CMAC) = (\w+)", frozen, re.MULTILINE)
    assert len(cases) >= 8
    for name, bits, expected in cases:
        mac = cmac(name, counting(1, int(bits) // 8), counting(0, 10000))
        assert (mac.name, mac.hexdigest()) == (name.lower(), expected)
        assert mac.digest_size == mac.block_size == len(expected) // 2


def test_botans_cmac():
    cases = list(records(published("botan/mac_cmac.vec")))
    assert cases
    for case in cases:
        mac = cmac("threefish-512-cmac", octets(case, "Key"), octets(case, "In"))
        assert mac.digest() == octets(case, "Out")


@pytest.mark.parametrize(
    "new",
    [
        skein256,
        skein1024,
        lambda data=b"": skein512(data, key=b"key", person=b"app", digest_size=3000),
        lambda data=b"": skein512(data, tree=(1, 1, 255)),
        lambda data=b"": cmac("twine-80-cmac", bytes(10), data),
    ],
)
def test_updates_may_follow_a_digest_or_a_copy(new):
    data, hasher, done = sample(9000), new(), 0
    for end in [0, 1, 64, 64, 128, 129, 5000, 9000]:
        before = hasher.copy()
        hasher.update(data[done:end])
        assert hasher.digest() == new(data[:end]).digest()
        assert before.hexdigest() == new(data[:done]).digest().hex()
        done = end


@pytest.mark.parametrize(("bits", "skein"), SKEINS.items())
def test_the_standard_library_takes_a_skein(bits, skein):
    size, data = bits // 8, sample(300_000)
    assert (skein().name, skein().digest_size, skein().block_size) == (f"skein{bits}", size, size)
    assert hashlib.file_digest(io.BytesIO(data), skein).digest() == skein(data).digest()

    inner, outer = (bytes(x ^ pad for x in b"key".ljust(size, b"\0")) for pad in (0x36, 0x5C))
    expected = skein(outer + skein(inner + data).digest()).digest()
    assert hmac.new(b"key", data, skein).digest() == expected
    assert hmac.digest(b"key", data, skein) == expected
