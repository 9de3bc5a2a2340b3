"""Checks that the Lean proofs assume nothing, and prove what spec/README.md says they do."""

import json
import re
import subprocess

from tests.spec.model import SPEC

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
FORGED_PROOFS = ["byAxiom", "bySorry", "byCompiler", "swapped"]
FORGED_EXAMPLES = [
    "exampleOfTrue",
    "exampleThatNames",
    "exampleThatAssumes",
    "exampleInDeadBranch",
    "exampleOfNothing",
    "exampleHalfWay",
]
_FORGED = re.compile(r"(_private\._stdin\.0\.)?Forged\.")

# These skip a proof or the kernel, or let the compiled model differ from the one that is proved.
_BANNED = re.compile(
    r"\b(sorry|admit|axiom|native_decide|native|bv_decide|skipKernelTC"
    r"|implemented_by|extern|csimp|unsafe|partial|opaque)\b"
)


def sources():
    """The text of each file of the model and the proofs, by its path within spec/."""
    paths = sorted([*SPEC.glob("Spec/**/*.lean"), *SPEC.glob("Thm/**/*.lean")])
    return {path.relative_to(SPEC).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def headlines(readme):
    """The Lean names in the last column of the tables under "What is proved"."""
    section = readme.partition("\n## What is proved\n")[2].partition("\n## ")[0]
    cells = re.findall(r"^\|.*\|(.*)\|$", section, re.MULTILINE)
    return [f"Spec.{name}" for cell in cells for name in re.findall(r"`([^`]+)`", cell)]


def banned_words(texts):
    for path, text in texts.items():
        for number, line in enumerate(text.splitlines(), 1):
            for word in _BANNED.findall(line):
                yield f"{path}:{number}: `{word}` is not allowed"


def cheats(declaration):
    name = declaration["name"]
    if others := set(declaration["axioms"]) - STANDARD_AXIOMS:
        yield f"{name} rests on {', '.join(sorted(others))}"
    if declaration["swapped"]:
        yield f"{name} runs other code than its definition"


def unsupported(names, declarations):
    """What is wrong with the theorems that the README lists."""
    if not names:
        yield "README.md lists no theorem"
    for name in names:
        if name not in declarations or not declarations[name]["theorem"]:
            yield f"README.md lists {name}, which is not a theorem"
        elif not declarations[name]["hypotheses_met"]:
            yield f"{name} has hypotheses, and no example applies it to proofs of them all"


def missed(forged):
    """The forgeries of Audit.lean that the checks above let pass."""
    for name in FORGED_PROOFS:
        if not any(cheats(forged[f"Forged.{name}"])):
            yield f"the audit let Forged.{name} pass"
    for name in FORGED_EXAMPLES:
        if forged[f"Forged.{name}"]["hypotheses_met"]:
            yield f"the audit let Forged.{name} pass"


def _declarations(texts):
    modules = (path.removesuffix(".lean").replace("/", ".") for path in texts)
    program = "".join(f"import {module}\n" for module in modules)
    program += (SPEC / "Audit.lean").read_text(encoding="utf-8")
    command = ["lake", "env", "lean", "--stdin"]
    done = subprocess.run(command, cwd=SPEC, input=program, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"The audit could not run:\n{done.stdout[-2000:]}{done.stderr}")
    lines = (line for line in done.stdout.splitlines() if line.startswith("{"))
    return {declaration["name"]: declaration for declaration in map(json.loads, lines)}


def main():
    texts = sources()
    names = headlines((SPEC / "README.md").read_text(encoding="utf-8"))
    declarations = _declarations(texts)
    forged = {name: declarations.pop(name) for name in list(declarations) if _FORGED.match(name)}
    faults = [
        *missed(forged),
        *banned_words(texts),
        *(fault for declaration in declarations.values() for fault in cheats(declaration)),
        *unsupported(names, declarations),
    ]
    if faults:
        raise SystemExit("\n".join(["The audit failed:", *faults]))
    print(
        f"The {len(names)} listed theorems, and all {len(declarations):,} declarations, use only "
        f"Lean's standard axioms. All {len(FORGED_PROOFS + FORGED_EXAMPLES)} forgeries were caught."
    )


if __name__ == "__main__":
    main()
