"""The audit fails when it should. Its Lean half checks itself on forged theorems at every run."""

import pytest

from tests.spec import audit

THEOREM = {"theorem": True, "hypotheses_met": True}


def test_the_spec_has_no_banned_word():
    texts = audit.sources()
    assert {path.split("/")[0] for path in texts} == {"Spec", "Thm"}
    assert list(audit.banned_words(texts)) == []


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("theorem t : 0 = 1 := sorry", "sorry"),
        ("axiom a : False", "axiom"),
        ("  by native_decide", "native_decide"),
        ("  by decide +native", "native"),
        ("@[implemented_by fast] def slow := 0", "implemented_by"),
        ("set_option debug.skipKernelTC true", "skipKernelTC"),
    ],
)
def test_a_banned_word_is_found(line, word):
    found = audit.banned_words({"Thm/A.lean": f"import Spec.Card\n{line}\n"})
    assert list(found) == [f"Thm/A.lean:2: `{word}` is not allowed"]


def test_only_the_standard_axioms_pass():
    honest = {"name": "t", "axioms": ["propext", "Quot.sound"], "swapped": False}
    assert list(audit.cheats(honest)) == []
    assert list(audit.cheats({**honest, "axioms": ["propext", "a"]})) == ["t rests on a"]
    assert list(audit.cheats({**honest, "swapped": True})) != []


def test_the_listed_theorems_are_those_of_one_section():
    readme = (
        "# Spec\n## What is proved\n### Snap\n| says | in Lean |\n|---|---|\n"
        "| Under `tie`. | `Snap.a`, `Snap.b` |\n## Next\n| x | `c` |\n"
    )
    assert audit.headlines(readme) == ["Spec.Snap.a", "Spec.Snap.b"]


@pytest.mark.parametrize(
    ("declaration", "fault"),
    [
        (THEOREM, None),
        ({**THEOREM, "hypotheses_met": False}, "no example applies it"),
        ({**THEOREM, "theorem": False}, "not a theorem"),
        (None, "not a theorem"),
    ],
)
def test_a_listed_theorem_must_exist_with_an_example(declaration, fault):
    declarations = {"Spec.Snap.t": declaration} if declaration else {}
    faults = list(audit.unsupported(["Spec.Snap.t"], declarations))
    assert [fault in each for each in faults] == ([True] if fault else [])


def test_each_forgery_that_passes_is_a_fault():
    names = [f"Forged.{name}" for name in audit.FORGED_PROOFS + audit.FORGED_EXAMPLES]
    passing = {name: {**THEOREM, "name": name, "axioms": [], "swapped": False} for name in names}
    assert list(audit.missed(passing)) == [f"the audit let {name} pass" for name in names]


def test_an_empty_list_of_theorems_fails():
    assert list(audit.unsupported([], {})) == ["README.md lists no theorem"]
