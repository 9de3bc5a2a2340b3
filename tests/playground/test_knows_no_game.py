"""The playground is a frontend that a stranger could have written, for any game."""

import ast
import re
from pathlib import Path

import pytest

from cardrules import find_definition, find_game, web

SOURCES = Path(__file__).parents[2] / "docs" / "playground"
GAMES = ("snap", "snitchems", "scopa", "ratscrew", "hearts", "cheat")


def private_names(source):
    """What the code imports from a game or a private module, and others' private attributes."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or ""
            parts = {part for one in node.names for part in f"{module}.{one.name}".split(".")}
            found |= {part for part in parts if part in GAMES or part.startswith("_")}
        elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
            found |= {node.attr} if ast.unparse(node.value) != "self" else set()
    return found


def names_of_rules(source):
    """Games named anywhere, and variants named in quotes."""
    variants = {name for game in GAMES for name in find_game(game).variant_names()}
    games = "|".join(f"{name}|{find_definition(name).title}" for name in GAMES)
    quoted = re.findall(r"""["'`]([\w-]+)["'`]""", source)
    return {*re.findall(rf"\b(?:{games})\b", source), *variants.intersection(quoted)}


def test_the_checks_can_fail():
    source = "from cardrules import snap, _core\nimport cardrules._wire\ntable._state"
    assert private_names(source) == {"snap", "_core", "_wire", "_state"}
    assert names_of_rules('[data-game="scopa"] name === "irish"') == {"scopa", "irish"}


@pytest.mark.parametrize("path", sorted(SOURCES.glob("bridge/*.py")), ids=lambda path: path.name)
def test_the_bridge_uses_public_names_and_imports_no_game(path):
    assert private_names(path.read_text("utf-8")) == set()


def test_no_file_names_a_game_or_a_variant():
    paths = [path for kind in ("py", "js", "css", "html") for path in SOURCES.rglob(f"*.{kind}")]
    found = {
        path: names_of_rules(path.read_text("utf-8")) for path in [*paths, *web.FILES.values()]
    }
    found[web.FILES["cards.js"]] -= {"hearts"}  # the suit
    found[web.FILES["pads.js"]] -= {"slap", "grab"}  # the labels of a touch, in any game
    assert len(found) > 20
    assert {name: names for name, names in found.items() if names} == {}
