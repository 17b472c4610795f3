#!/usr/bin/env python3
"""Prints a header that puts seine_ before every external name in the given folders and files.

It reads declarations only roughly. Renaming a word too many does no harm, since every file sees the
same header, and tests/linking/archive.sh fails on one too few.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])'""", re.DOTALL)
DIRECTIVE = re.compile(r"^ *#(.*\\\n)*.*", re.MULTILINE)
INNERMOST_BRACKETS = re.compile(r"\([^(){}]*\)|\{[^(){}]*\}")
NOT_EXTERNAL = re.compile(r"\b(static|typedef|ALWAYS_INLINE|NEVER_INLINE)\b")
# A name follows a type or a comma, and comes before its parameters, a comma or the end.
DECLARED_NAME = re.compile(r"(?<!struct)(?<!enum)(?<!union)[\s*]([a-z]\w*) *(?=[@\[,=]|$)")


def top_level_statements(source: str) -> list[str]:
    """In the result, @ stands for parentheses with their contents, and braces end a statement."""
    text = DIRECTIVE.sub("", COMMENT_OR_LITERAL.sub("", source))
    count = 1
    while count:
        text, count = INNERMOST_BRACKETS.subn(lambda m: "@" if m[0][0] == "(" else ";", text)
    return text.split(";")


def external_names(source: str) -> Iterator[str]:
    for statement in top_level_statements(source):
        if not NOT_EXTERNAL.search(statement):
            yield from DECLARED_NAME.findall(statement.strip())


def main() -> None:
    names: set[str] = set()
    for path in map(Path, sys.argv[1:]):
        for file in path.rglob("*.[ch]") if path.is_dir() else [path]:
            names.update(external_names(file.read_text(encoding="utf-8")))
    for name in sorted(names):
        print(f"#define {name} seine_{name}")


if __name__ == "__main__":
    main()
