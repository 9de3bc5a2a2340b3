"""Shared code names no game and no variant. import-linter checks that it imports none."""

import ast
import re
from pathlib import Path

import pytest

import cardrules

ROOT = Path(__file__).parents[1]
GAMES = ("snap", "snitchems")
SHARED = [
    path
    for folder in (Path(cardrules.__file__).parent, ROOT / "docs/playground/bridge")
    for path in sorted(folder.rglob("*.py"))
    if not set(GAMES) & set(path.parts[-3:])
]
VARIANTS = "one-pile|slap|grab|tie|owners|animals|any-pairs|free-trail|groups"
NAME = re.compile(rf"(?:{'|'.join(GAMES)}|scopa|ratscrew)(?:\..*)?|{VARIANTS}")
# The table of built-in games, two re-exports of old names, and the default of a bare `play`.
LISTS_THE_GAMES = {
    "_core/registry.py",
    "cardrules/__init__.py",
    "adapters/openspiel.py",
    "_cli/play.py",
}


def names_in(source):
    """Each text in the code that is the name of a game or a variant, or an id of a game."""
    texts = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    return {text for text in texts if isinstance(text, str) and NAME.fullmatch(text)}


def test_a_comparison_would_be_found():
    source = 'if view.game == "snap" or "grab" in names or end.reason == "snap.stalemate": pass'
    assert names_in(source) == {"snap", "grab", "snap.stalemate"}


@pytest.mark.parametrize("path", SHARED, ids=lambda path: "/".join(path.parts[-2:]))
def test_no_game_or_variant_is_named(path):
    allowed = set(GAMES) if "/".join(path.parts[-2:]) in LISTS_THE_GAMES else set()
    assert names_in(path.read_text("utf-8")) <= allowed
