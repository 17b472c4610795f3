"""type.py [AWAITED KEYS]... -- COMMAND...

Runs a command on a terminal of its own, and types the keys each time that the awaited text has
appeared. Prints what the terminal showed, without the control sequences of Wine's console.
"""

import os
import pty
import re
import signal
import sys
import termios

PATIENCE_SECONDS = 240


def plain(shown: bytes) -> bytes:
    spaced = re.sub(rb"\x1b\[(\d*)C", lambda move: b" " * int(move[1] or 1), shown)
    return re.sub(rb"\x1b\[[0-9;?]*[A-Za-z]|\r", b"", spaced)


def read(terminal: int) -> bytes:
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""


def main() -> int:
    separator = sys.argv.index("--")
    script = [os.fsencode(word) for word in sys.argv[1:separator]]
    command = sys.argv[separator + 1 :]
    child, terminal = pty.fork()
    if child == 0:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        termios.tcsetwinsize(0, (50, 250))
        os.execvp(command[0], command)

    signal.alarm(PATIENCE_SECONDS)
    shown, answered = b"", 0
    while more := read(terminal):
        shown += more
        if script and script[0] in plain(shown)[answered:]:
            answered = len(plain(shown))
            os.write(terminal, script[1])
            del script[:2]
    sys.stdout.buffer.write(plain(shown))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) or len(script)


sys.exit(main())
