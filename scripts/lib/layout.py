"""layout.py FILE...: reports forbidden includes in the C files, and files that need each other.

It runs in the project's root, and fails if it finds any.
"""

import graphlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

ISO_C = (
    "<(assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|stdalign"
    "|stdarg|stdatomic|stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|tgmath|threads|time"
    "|uchar|wchar|wctype).h>"
)
PORTABLE = [ISO_C, "<openssl/.*>"]
SYSTEM = "<(?!openssl/).*>"
SEINE_H = "library/include/seine.h"
OS = r"os/\w+\.h"
LIBRARY = ["library/.*", "impl/(bytes|modes/padding).h", *PORTABLE]
COMMAND = ["command/(?!setup/).*", "library/.*", OS, *PORTABLE, "<getopt.h>"]

# Who may include whom, in each of the product's folders. The first row that fits a path counts.
MAY_INCLUDE = {
    "impl/": ["impl/.*", SYSTEM],
    "os/": ["os/.*", SYSTEM],
    # TABLE names the table.def beside the file that includes register.h.
    "provider/": ["(provider|impl)/.*", SEINE_H, "os/(thread|host|format).h", *PORTABLE, "TABLE"],
    "library/entry.c": [*LIBRARY, "provider/provider.h"],
    "library/": LIBRARY,
    "command/setup/": [*COMMAND, "command/setup/.*", "provider/config_rules.h", SYSTEM],
    "command/": COMMAND,
    "python/": ["(python|library)/.*", *PORTABLE, "<Python.h>"],
}

INCLUDE = re.compile(r'^\s*#\s*(?:include|import)\s*("[^"]*"|<[^>]*>|\w+)', re.MULTILINE)
NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'""", re.DOTALL)
# clang-format starts each definition at the margin, and a function's body on a line of its own.
# The macros ALWAYS_INLINE and NEVER_INLINE include `static`.
DEFINITION = re.compile(
    r"^(?![^\n]*\b(?:static|typedef|[A-Z]+_INLINE)\b)"
    r"\w[^\n=;{]*?\b([a-z]\w*)(?:\([^;{]*\)\n\{|(?:\[\w*\])* =)",
    re.MULTILINE,
)
# A member or a tag may share its name with a function.
NAME = re.compile(r"(?<!\.)(?<!->)(?<!struct )(?<!enum )\b[a-z]\w*")


class Source:
    """A file of the product."""

    def __init__(self, path: str, paths: set[str]) -> None:
        text = Path(path).read_text(encoding="utf-8")
        code = NOT_CODE.sub(" ", text)
        self.path = path
        self.includes = [resolve(operand, path, paths) for operand in INCLUDE.findall(text)]
        self.defines = set(DEFINITION.findall(code)) if path.endswith(".c") else set()
        self.names = set(NAME.findall(code))


Needs = Callable[[Source, dict[str, Source]], set[str]]


def resolve(operand: str, includer: str, paths: set[str]) -> str:
    """Gives a file of the project by its path, however it is spelt, and any other as it stands."""
    for folder in (os.path.dirname(includer) if operand[0] == '"' else ".", ".", "library/include"):
        path = os.path.normpath(os.path.join(folder, operand[1:-1]))
        if path in paths:
            return path
    return operand


def forbidden_includes(source: Source) -> Iterator[str]:
    row = next(row for row in MAY_INCLUDE if source.path.startswith(row))
    for included in source.includes:
        if not any(re.fullmatch(allowed, included) for allowed in MAY_INCLUDE[row]):
            yield f"{source.path} may not include {included}"


def headers_of(source: Source, sources: dict[str, Source]) -> list[Source]:
    found = [source]
    for includer in found:
        for path in includer.includes:
            if path in sources and sources[path] not in found:
                found.append(sources[path])
    return found[1:]


def included_by(source: Source, sources: dict[str, Source]) -> set[str]:
    return {path for path in source.includes if path in sources}


def called_by(source: Source, sources: dict[str, Source]) -> set[str]:
    """The files whose functions or data it uses. Includes miss those that share one header."""
    if not source.path.endswith(".c"):
        return set()
    declared = {name for header in headers_of(source, sources) for name in header.names}
    used = (source.names & declared) - source.defines
    folder = source.path.split("/")[0] + "/"
    return {p for p, other in sources.items() if p.startswith(folder) and other.defines & used}


def circles(sources: dict[str, Source], kind: str, needs_of: Needs) -> Iterator[str]:
    """A .c file and its .h count as one."""
    graph: dict[str, set[str]] = {}
    for path, source in sources.items():
        unit = os.path.splitext(path)[0]
        needs = {os.path.splitext(need)[0] for need in needs_of(source, sources)}
        graph.setdefault(unit, set()).update(needs - {unit})
    while True:
        try:
            graphlib.TopologicalSorter({unit: sorted(graph[unit]) for unit in graph}).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            yield f"a circle of {kind}: " + " -> ".join(circle)
            graph[circle[0]].remove(circle[1])


def main(*paths: str) -> int:
    product = [path for path in paths if path.startswith(tuple(MAY_INCLUDE))]
    sources = {path: Source(path, set(paths)) for path in product}
    findings = {finding for source in sources.values() for finding in forbidden_includes(source)}
    # No build has both of these folders, which define the same names.
    for left_out in ("os/posix/", "os/windows/"):
        built = {path: sources[path] for path in product if not path.startswith(left_out)}
        findings.update(circles(built, "includes", included_by), circles(built, "calls", called_by))
    for finding in sorted(findings):
        print(finding)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
