"""Takes every digest of Seine's through Python. every_name.sh reads the output."""

import hashlib
import hmac
import sys
from contextlib import suppress


def hexdigest(name):
    hasher = hashlib.new(name, b"message").copy()
    return hasher.hexdigest(64) if name.endswith("-xof") else hasher.hexdigest()


for name in sys.stdin.read().split():
    with suppress(TypeError, ValueError):
        hashlib.new(name, b"message").digest(200)
    with suppress(TypeError, ValueError):
        hmac.new(b"key" * 100, b"message", name).digest()
    with suppress(ValueError):
        hashlib.pbkdf2_hmac(name, b"password", b"saltsalt", 2, 200)
    result = "raises"
    with suppress(TypeError, ValueError):
        result = hexdigest(name)
    print("digest", name, result)
