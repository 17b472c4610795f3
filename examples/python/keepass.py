"""List a Twofish KeePass database's entries through pykeepass, with Seine as its Twofish.

A program of your own needs only use_seine(), once, before it opens or saves a database.
"""

import argparse
import getpass
import sys
from functools import partial
from types import SimpleNamespace

from construct import ConstructError
from pykeepass import PyKeePass
from pykeepass.exceptions import CredentialsError, HeaderChecksumError, PayloadChecksumError
from pykeepass.kdbx_parsing.common import TwoFishPayload

from seine_crypto import Cipher


def get_cipher(_payload: object, key: bytes, iv: bytes) -> SimpleNamespace:
    # pykeepass pads by itself, and passes the whole text in one call.
    cipher = Cipher("twofish-256-cbc", key, padding="none")
    return SimpleNamespace(
        encrypt=partial(cipher.encrypt, iv=iv), decrypt=partial(cipher.decrypt, iv=iv)
    )


def use_seine() -> None:
    """Replace pykeepass's own Twofish, which is pure Python."""
    TwoFishPayload.get_cipher = get_cipher


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="It asks for the password, or reads a line from a pipe."
    )
    parser.add_argument("database", metavar="DATABASE", help="a .kdbx file")
    path = parser.parse_args().database
    password = getpass.getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")

    use_seine()
    try:
        database = PyKeePass(path, password=password)
    except CredentialsError:
        sys.exit(f"keepass.py: {path!r}: the password is wrong")
    except (HeaderChecksumError, PayloadChecksumError, ConstructError):
        sys.exit(f"keepass.py: {path!r}: it is damaged, or is no KeePass database")
    except OSError as error:
        sys.exit(f"keepass.py: {path!r}: {error.strerror}")
    for entry in database.entries:
        title = entry.title or ""
        print(title if title.isprintable() else ascii(title))


if __name__ == "__main__":
    main()
