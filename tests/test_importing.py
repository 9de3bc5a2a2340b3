"""Importing the package, each time in a new interpreter."""

import ast
import subprocess
import sys
from pathlib import Path
from pkgutil import iter_modules

import pytest

import cardrules


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return done.stdout.split()


def test_one_game_loads_without_the_other_or_any_format():
    loaded = set(python("import sys; from cardrules import snap; print(*sys.modules)"))
    assert "cardrules.snap" in loaded
    assert not loaded & {"cardrules.snitchems", "cardrules._wire", "importlib.metadata"}


@pytest.mark.parametrize("name", ["dumps", "find_game", "loads", "rule_ids", "snap", "snitchems"])
def test_a_name_that_loads_late_is_listed_and_can_be_the_first_used(name):
    code = f"import cardrules as c; print({name!r} in dir(c), c.{name}.__name__.split('.')[-1])"
    assert python(code) == ["True", name]


def test_the_rule_ids_are_whole_before_any_game_is_used():
    assert tuple(python("import cardrules; print(*cardrules.rule_ids())")) == cardrules.rule_ids()


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="'cardrules' has no attribute 'poker'"):
        _ = cardrules.poker


def test_every_public_module_is_at_hand_after_importing_the_package():
    names = [found.name for found in iter_modules(cardrules.__path__) if found.name[0] != "_"]
    assert "host" in names
    code = f"import cardrules as c; print(*(getattr(c, name).__name__ for name in {names}))"
    assert python(code) == [f"cardrules.{name}" for name in names]


def test_the_games_take_only_these_private_names_and_hide_no_import_from_the_linter():
    package, taken = Path(cardrules.__file__).parent, set()
    for path in package.glob("sn[ai]*/**/*.py"):
        source = path.read_text("utf-8")
        assert "TYPE_CHECKING" not in source
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and "_core" in (node.module or ""):
                taken |= {alias.name for alias in node.names}
    assert taken == {"builder", "Memo", "from_mask", "mask_of", "cards_of"}
