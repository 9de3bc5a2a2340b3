"""The released names, signatures, ids and flags. They may be added to, and no more."""

import enum
import importlib
import inspect
from typing import Protocol

import attrs
import pytest

from cardrules import IllegalAction, bots, host, records, snap, snitchems
from tests.adapters.support import require
from tests.released import surface
from tests.released.store import load

API = load("api.json")
COMMANDS = load("commands.json")
TOOLKITS = {
    "cardrules.adapters.openspiel": "pyspiel",
    "cardrules.adapters.pettingzoo": "pettingzoo",
}


@pytest.mark.parametrize("module_name", sorted({name.partition(":")[0] for name in API}))
def test_a_module_keeps_its_names_and_their_signatures(module_name):
    if module_name in TOOLKITS:
        require(TOOLKITS[module_name])
    module, found = importlib.import_module(module_name), []
    for full_name, old in API.items():
        home, _, name = full_name.partition(":")
        if home != module_name:
            continue
        if name not in module.__all__ or not hasattr(module, name):
            found.append(f"{name} is not exported")
            continue
        value = getattr(module, name)
        found += [f"{name}: {why}" for why in surface.breaks(old["shape"], value)]
        lost = [base for base in old["bases"] if not issubclass(value, surface.find(base))]
        found += [f"{name} is no longer a {base}" for base in lost]
    assert found == []


@pytest.mark.parametrize("kind", load("names.json"))
def test_ids_and_names_remain(kind):
    assert set(load("names.json")[kind]) <= set(surface.names()[kind])


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags(command):
    now = surface.command_arguments(*command.split()[1:])
    assert surface.command_breaks(COMMANDS[command], now) == []


@pytest.mark.parametrize("game", [snap, snitchems])
def test_arguments_left_out_mean_what_they_did(game):
    """The comparison of signatures lets a default become ``None``, so this holds its meaning."""
    dealt = game.new(seed=7, players=2, variants=(), dealer=None)
    assert game.new(seed=7) == dealt
    assert records.replay(records.Record(game.NAME, seed=7)) == dealt
    table = host.new(game.NAME, seed=7)
    assert (table.state, table.names) == (dealt, ())
    assert table.timing == host.Timing(window_ms=500, react_ms=1_000, turn_ms=None)
    assert all(callable(bots.find_bot(game.NAME, name)) for name in bots.bot_names(game.NAME))


def test_an_illegal_action_holds_its_rule_and_message():
    error = IllegalAction("snap.turn", "Wait.")
    assert (error.rule, error.message) == ("snap.turn", "Wait.")


def deal(game, seat=0, *, players=2):
    """The released function of the tests below."""


@pytest.mark.parametrize(
    "later",
    [
        lambda game, seat=0, *, players=None: None,
        lambda game, seat=0, extra=1, *, timing=None, players=2: None,
        lambda game="snap", seat=0, players=2, **more: None,
    ],
)
def test_the_comparison_allows_a_function_to_grow(later):
    assert surface.breaks(surface.describe(deal), later) == []


@pytest.mark.parametrize(
    ("later", "why"),
    [
        (lambda game, seat=0: None, "players is gone"),
        (lambda name, seat=0, *, players=2: None, "game is gone"),
        (lambda game, extra=1, seat=0, *, players=2: None, "seat has moved"),
        (lambda game, *, seat=0, players=2: None, "seat is now KEYWORD_ONLY"),
        (lambda game, /, seat=0, *, players=2: None, "game is now POSITIONAL_ONLY"),
        (lambda game, seat=0, *, players=2, pack: None, "pack is new and required"),
        (lambda game, seat=0, *, players: None, "players was 2 by default, and is now required"),
        (lambda game, seat=0, *, players=3: None, "players was 2 by default, and is now 3"),
        (7, "it no longer has parameters"),
    ],
)
def test_the_comparison_catches_a_broken_function(later, why):
    assert why in surface.breaks(surface.describe(deal), later)


def test_the_comparison_catches_a_broken_class():
    def hooks(*names, **body):
        return attrs.make_class("Hooks", list(names), class_body=body, slots=True)

    old = surface.describe(hooks("a", "b", deal=deal))
    assert surface.breaks(old, hooks("a", "new", "b", deal=deal)) == []
    assert surface.breaks(old, hooks("b", "a", deal=deal)) == ["hooks is now ['b', 'a']"]
    assert surface.breaks(old, hooks("a", "b")) == ["deal is gone"]
    assert surface.breaks(old, hooks("a", "b", deal=property(inspect.getdoc))) == [
        "deal has changed between method and attribute"
    ]
    old = surface.describe(enum.Enum("Kind", {"WINS": "wins"}))
    assert surface.breaks(old, enum.Enum("Kind", {"WINS": "won"}))


def test_the_comparison_catches_a_protocol_that_asks_for_more():
    class Before(Protocol):
        seat: int

    class After(Before, Protocol):
        side: int

    assert surface.breaks(surface.describe(Before), After) == ["protocol is now ['seat', 'side']"]


def test_the_comparison_catches_a_broken_command():
    old = COMMANDS["cardrules simulate"]
    new = {name: flag for name, flag in old.items() if name != "--csv"}
    new |= {"--pack": old["argument 1"], "--json": old["--seed"], "--quiet": old["--csv"]}
    assert surface.command_breaks(old, new) == [
        "--csv is gone",
        "--json takes another number of values",
        "--pack is newly required",
    ]
