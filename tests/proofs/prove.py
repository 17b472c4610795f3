"""Runs one proof with CBMC, and then runs it again with each of its planted faults.

Usage: prove.py FOLDER HARNESS

FOLDER keeps each run's sources and log. README.md describes what a harness may declare.
"""

import ast
import os
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_CPU_SECONDS, MOST_MEMORY = 120, 4 << 30
# These are CBMC's exit statuses.
ALL_HOLD, SOME_FAIL = 0, 10
IN_TURN = ("--external-sat-solver", ROOT / "tests/proofs/solve-in-turn")


class ProofError(Exception):
    pass


def only(matches, what):
    if len(matches) != 1:
        raise ProofError(f"{what} is in {len(matches)} places in the product, and must be in one")
    return matches[0]


def after_parentheses(text, start):
    depth = 0
    for bracket in re.compile(r"[()]").finditer(text, start):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end()
    raise ProofError("a parenthesis is never closed")


class Sources:
    """A copy of a harness and of the project's files that it uses. Edits keep the line numbers."""

    def __init__(self, harness):
        self.texts = {}
        waiting = [harness]
        while waiting:
            name = waiting.pop()
            if name not in self.texts and (ROOT / name).is_file():
                self.texts[name] = (ROOT / name).read_text()
                waiting += re.findall(r'^#include "(.*)"', self.texts[name], re.M)

    def declared(self, pattern):
        own = (text for name, text in self.texts.items() if name.startswith("tests/"))
        return re.findall(pattern, "".join(own), re.M | re.S)

    def definitions(self, function):
        pattern = rf"^(?P<head>(?:\w[^\n;{{}}]*)?\b{function}\([^;{{}}]*\))\n{{\n.*?^}}"
        return [
            (name, found)
            for name, text in self.texts.items()
            if not name.startswith("tests/")
            for found in re.finditer(pattern, text, re.M | re.S)
        ]

    def find_in(self, function, pattern):
        name, definition = only(self.definitions(function), f"the function {function}")
        return name, list(re.compile(pattern).finditer(self.texts[name], *definition.span()))

    def edit(self, name, start, end, new):
        self.texts[name] = self.texts[name][:start] + new + self.texts[name][end:]

    def plant(self, function, right, wrong):
        tokens = re.findall(r"\w+|\S", right)
        name, places = self.find_in(function, r"\s*".join(map(re.escape, tokens)))
        self.edit(name, *only(places, f"`{right}`, for the fault in {function},").span(), wrong)

    def attach_contract(self, macro, number, function):
        """Puts the macro between the head and the body of one of a function's loops."""
        name, loops = self.find_in(function, r"\b(for|while) \(")
        loop = only(loops[int(number) - 1 : int(number)], f"the loop for {macro}")
        at = after_parentheses(self.texts[name], loop.start())
        self.edit(name, at, at, f" {macro}")

    def give_length(self, member, length):
        pattern = rf"^    (?:struct )?\w+ {member}\[(\w*)\];"
        places = [
            (name, found.span(1))
            for name, text in self.texts.items()
            for found in re.finditer(pattern, text, re.M)
        ]
        name, span = only(places, f"the array {member}")
        self.edit(name, *span, length)

    def set_aside(self, function):
        """Leaves a declaration for the stand-in, and the body only if a harness calls it REAL."""
        for name, definition in self.definitions(function):
            head = " ".join(definition["head"].split())
            declaration = re.sub(r"\b(static|inline|ALWAYS_INLINE|NEVER_INLINE) ", "", head)
            if self.declared(rf"\bREAL\({function}\)"):
                rest = re.sub(rf"\b{function}\(", f"real_{function}(", definition[0], count=1)
            else:
                rest = "\n" * definition[0].count("\n")
            self.edit(name, *definition.span(), f"{declaration}; {rest}")

    def write(self, folder):
        shutil.rmtree(folder, ignore_errors=True)
        for name, text in self.texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # In `(c ? f : g)(...)`, CBMC 6.6 does not notice that the addresses are taken.
            plain = re.sub(r"\? (\w+) : (\w+)\)\(", r"? ({&\1;}) : ({&\2;}))(", text)
            (folder / name).write_text(plain)


class Run:
    """One harness, compiled with its contracts, its stand-ins and any fault."""

    def __init__(self, harness, folder, fault=None):
        self.folder, self.log = folder, folder / "log"
        sources = Sources(harness)
        if fault:
            sources.plant(*fault)
        contracts = sources.declared(r"^#define (LOOP_(\d)_OF_(\w+))")
        for contract in contracts:
            sources.attach_contract(*contract)
        for array in sources.declared(r"^LENGTH_OF\((\w+), (\d+)\);"):
            sources.give_length(*array)
        replaced = sorted(set(sources.declared(r"\binstead_of_(\w+)\(")))
        for function in replaced:
            sources.set_aside(function)
        sources.write(folder)

        self.has_contracts = bool(contracts)
        self.turns = max(map(int, ["1", *sources.declared(r"^UNROLL\((\d+)\);")]))
        self.call(
            *("goto-cc", "-I.", f"-I{ROOT}/library/include", "-DPROVING", "-o", "model"),
            *(f"-Dinstead_of_{function}={function}" for function in replaced),
            harness,
        )
        # Either option gives every variable that is static, and not constant, any value.
        option = "--apply-loop-contracts" if contracts else "--nondet-static"
        self.call("goto-instrument", option, "model", "model")

    def call(self, *command, accepted=(0,)):
        done = subprocess.run(
            command, cwd=self.folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        with self.log.open("a") as log:
            print("$", *command, f"\n{done.stdout}", file=log)
        if done.returncode < 0 or "returned code: 137" in done.stdout:
            raise ProofError(f"{command[0]} crashed or ran out of time. See {self.log}")
        if done.returncode not in accepted:
            raise ProofError(f"{command[0]} failed:\n{done.stdout[-500:]}See {self.log}")
        return done.stdout

    def solve(self, *options):
        return self.call(
            *("cbmc", "model", "--unwind", str(self.turns + 1), "--slice-formula"),
            *("--drop-unused-functions", "--no-pointer-primitive-check"),
            *("--max-field-sensitivity-array-size", "8", *options),
            accepted=(ALL_HOLD, SOME_FAIL),
        )

    def prove(self):
        output = self.solve("--unwinding-assertions", "--stop-on-fail", *IN_TURN)
        if "VERIFICATION SUCCESSFUL" not in output:
            places = re.findall(r"^State \d+ file (?!\S*tests/)(\S.* line \d+)", output, re.M)
            claim = "\n".join(output.partition("Violated property:")[2].splitlines()[:3])
            after = f" after {places[-1]}" if places else ""
            raise ProofError(f"this does not hold{after}:{claim}\nThe trace is in {self.log}")

    def show_possible(self):
        goals = re.findall(r"^\[\S+\] (.*): ([A-Z]+)$", self.solve("--cover", "cover"), re.M)
        if not goals:
            raise ProofError("it needs a POSSIBLE, to show that its assumptions can be met")
        for goal, verdict in goals:
            if verdict != "SATISFIED":
                raise ProofError(f"this is not possible: {goal}")

    def finds_a_failure(self):
        # CBMC's own solver is quicker at this, but the short proofs show that ours can fail too.
        solver = () if self.has_contracts else IN_TURN
        output = self.solve("--no-unwinding-assertions", "--stop-on-fail", *solver)
        return "VERIFICATION FAILED" in output


def check(harness, folder):
    faults = Sources(harness).declared(r"^FAULT(\(.*?\));$")
    if not faults:
        raise ProofError("it needs a FAULT")
    # A fault counts as caught only by a proof that holds without it.
    proof = Run(harness, folder / "proof")
    proof.prove()
    proof.show_possible()
    for number, fault in enumerate(map(ast.literal_eval, faults), 1):
        if not Run(harness, folder / f"fault-{number}", fault).finds_a_failure():
            raise ProofError("it misses the fault in {}, where `{}` becomes `{}`".format(*fault))


def main(folder, harness):
    harness = Path(harness).resolve().relative_to(ROOT)
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    status, verdict = 0, "holds, and catches what is planted"
    try:
        check(str(harness), Path(folder).resolve() / harness.parent.name / harness.stem)
    except ProofError as error:
        status, verdict = 1, f"FAILED: {error}"
    times = os.times()
    print(f"{harness}, in {times.children_user + times.children_system:.1f} s of CPU: {verdict}")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
