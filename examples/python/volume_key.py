"""Find a Twofish volume's key from its password, with no root and no help from the kernel.

For LUKS1, LUKS2, TrueCrypt from 4.1, and VeraCrypt. It writes the key to KEY, and prints
the LINE for `seine raw decrypt LINE VOLUME`. Argon2 needs the package argon2-cffi.
"""

import argparse
import codecs
import getpass
import os
import shlex
import signal
import sys
import warnings
from functools import partial

from volume_formats import unlock
from volume_formats.truecrypt import MOST_PIM
from volume_formats.volume import Refusal, Volume

LONGEST_PASSWORD = 1023
LONGEST_KEY_FILE = 8 << 20  # This is cryptsetup's limit.


def read_password(path: str) -> bytes:
    """Read a password file as `seine` does: its first line."""
    with open(path, "rb") as file:
        line = file.readline(2 * LONGEST_PASSWORD)
    if b"\0" in line or line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Refusal("the password file is UTF-16 or binary: save it as UTF-8, or use --key-file")
    password = line.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r\n").removesuffix(b"\n")
    if not password:
        raise Refusal("the password is empty: put it on the file's first line")
    if len(password) > LONGEST_PASSWORD:
        raise Refusal(f"a password has at most {LONGEST_PASSWORD} bytes: try --key-file")
    return password


def read_key_file(path: str) -> bytes:
    with open(path, "rb") as file:
        passphrase = file.read(LONGEST_KEY_FILE + 1)
    if len(passphrase) > LONGEST_KEY_FILE:
        raise Refusal(f"a key file has at most {LONGEST_KEY_FILE >> 20} MiB")
    return passphrase


def ask_password() -> bytes:
    try:
        with warnings.catch_warnings(action="error", category=getpass.GetPassWarning):
            return getpass.getpass().encode()
    except getpass.GetPassWarning:
        raise Refusal("there is no terminal to ask for a password: use --password-file") from None
    except (EOFError, UnicodeError):
        raise Refusal("no password in the terminal's encoding was entered") from None


def read_secret(request: argparse.Namespace) -> bytes:
    if request.key_file is not None:
        secret = read_key_file(request.key_file)
    elif request.password_file is not None:
        secret = read_password(request.password_file)
    else:
        secret = ask_password()
    # Python's own handler would wait for the end of a derivation.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return secret


def write_key(path: str, key: bytes) -> None:
    file = open(path, "xb", opener=partial(os.open, mode=0o600))  # noqa: SIM115
    try:
        with file:
            file.write(key)
    except OSError as error:
        os.remove(path)
        raise OSError(error.errno, error.strerror, path) from None


def read_request() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="With neither file, it asks for the password."
    )
    secret = parser.add_mutually_exclusive_group()
    secret.add_argument("--password-file", metavar="FILE", help="its first line is the password")
    secret.add_argument("--key-file", metavar="FILE", help="for LUKS: all of it is the passphrase")
    parser.add_argument("--pim", metavar="N", type=int, default=0, help="VeraCrypt's PIM")
    parser.add_argument("volume", metavar="VOLUME", help="a file or device, which is only read")
    parser.add_argument("key", metavar="KEY", help="a new file, which only you can read")
    request = parser.parse_args()

    if not 0 <= request.pim <= MOST_PIM:
        parser.error(f"--pim takes 0 to {MOST_PIM}")
    if request.key in ("", "-") or not request.key.isprintable():
        parser.error("KEY must be a file's name that can be printed on one line")
    return request


def shown(path: str) -> str:
    return path if path.isprintable() else ascii(path)


def main() -> None:
    request = read_request()
    if os.path.lexists(request.key):
        sys.exit(f"volume_key.py: {request.key}: it exists already, and is never replaced")
    try:
        with open(request.volume, "rb", buffering=0) as file:
            volume = Volume(file)
            contents, key = unlock(
                volume, partial(read_secret, request), request.pim, request.key_file is not None
            )
        options = contents.options(volume)
        write_key(request.key, key)
    except Refusal as refusal:
        sys.exit(f"volume_key.py: {shown(request.volume)}: {refusal}")
    except OSError as error:
        path = request.volume if error.filename is None else error.filename
        sys.exit(f"volume_key.py: {shown(path)}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(shlex.join([contents.encryption.cipher, "--key-file", request.key, *options]))


if __name__ == "__main__":
    main()
