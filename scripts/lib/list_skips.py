"""list_skips.py LABEL LOG: prints a line for each skipped test, or part of one, in meson's log."""

import json
import re
import sys

# A script's reason, or the name of a cmocka case.
REASON = re.compile(r"^(?:SKIP:|\[  SKIPPED \](?! (?:\S+ )?\d+ test)) (.*?)\r?$", re.MULTILINE)


def main(label: str, path: str) -> None:
    with open(path, encoding="utf-8") as log:
        for test in map(json.loads, log):
            name = re.sub(r"^\S+ / |^(\S+ - )?seine:", "", test["name"])
            reasons = set(REASON.findall(test["stdout"] + "\n" + test.get("stderr", "")))
            if test["result"] == "SKIP" and not reasons:
                reasons = {"the whole test"}
            for reason in sorted(reasons):
                print(f"SKIP: {label}: {name}: {reason}")


if __name__ == "__main__":
    main(*sys.argv[1:])
