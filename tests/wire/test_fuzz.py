"""Seeded fuzzing of every reader: only our own errors escape, and what is accepted is sound.

``pytest -m slow`` runs the same with other seeds, ten times as long.
"""

import json
import random
from contextlib import suppress

import pytest
from house_rules.sweep import Sweep
from more_games import cheat, hearts, ratscrew, scopa

import cardrules
from cardrules import DECK, Card, FormatError, IllegalAction, records, snap, snitchems
from cardrules._core import catalog
from cardrules._core import registry as games
from tests.core.shorthand import random_steps
from tests.wire.samples import FOLDER, GAMES

pytestmark = pytest.mark.parametrize("scale", [1, pytest.param(10, marks=pytest.mark.slow)])

SIGNS = [
    *" \t\n\r,:.=#!-_\"'[]{}\\0179AKTSHsıİſß♦\ufe0f“”’\ufeff\u202e\x00\x1b\x85\u0301\ud800٣²",
    *("10", "tie ", "calls ", "snap", " pool", " takes ", " trails", "flip", '"""', "\\u", "1e999"),
]
ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 6, 7, 52, 54, 2**53, 10**30, 0.5, float("nan")),
    *("", "AS", "7h", "snap", "tie", "\ud800", [], [[]], [0], ["AS"], [None], {}, {"name": "tie"}),
    *([{"name": name}] for name in ("one-pile", "slap", "animals", "groups", "free-trail")),
]


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch):
    """A misspelt variant would have every installed package searched, each time."""
    monkeypatch.setattr(catalog, "entry_points", lambda group: {})
    monkeypatch.setattr(games, "entry_points", lambda group: {})


def garbled(rng, text):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        new = rng.choice(["", rng.choice(SIGNS), text[other : other + rng.randint(1, 6)]])
        text = text[:at] + new + text[at + rng.choice([0, 0, 1, 1, 4]) :]
    return text


def garbled_bytes(rng, text):
    data = bytearray(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])))
    data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data[: rng.choice([None, None, rng.randrange(len(data))])])


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def reshaped(rng, text):
    """Well-formed JSON with values changed, dropped, swapped or moved."""
    data = json.loads(text)
    for _ in range(rng.choice([1, 1, 2])):
        found = list(places(data))
        if rng.random() < 0.5:  # or nearly every change would be to a card
            found = [place for place in found if not isinstance(place[0][place[1]], str)] or found
        (parent, key), (other, other_key) = rng.choice(found), rng.choice(found)
        value, second = json.loads(json.dumps([parent[key], other[other_key]]))
        match rng.randrange(5):
            case 0:
                del parent[key]
            case 1:
                parent[key], other[other_key] = second, value
            case 2 if isinstance(other, list):
                del parent[key]
                other.append(value)
            case 3 if type(value) is int:
                parent[key] += rng.choice([-1, 1])
            case _:
                parent[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
    return json.dumps(data)


def accepted(read, texts):
    """What the reader makes of the texts that it accepts. It must refuse some, and not all."""
    texts, values = list(texts), []
    for text in texts:
        try:
            values.append(read(text))
        except FormatError as error:
            assert str(error).isprintable() and len(str(error)) < 1_000, text
        except Exception as error:
            error.add_note(f"while reading {text!r}")
            raise
    assert 0 < len(values) < len(texts)
    return values


def plays_on(state):
    game = cardrules.find_game(state.game)
    assert game.violations(state) == ()
    assert bool(game.legal_actions(state)) == (game.outcome(state) is None)
    for before, action, after in random_steps(state, seed=0, limit=6):
        assert game.violations(after) == game.step_violations(before, action, after) == ()


def test_cards(scale):
    rng = random.Random(scale)
    texts = (garbled(rng, str(rng.choice(DECK))) for _ in range(1_500 * scale))
    assert set(accepted(Card.parse, texts)) <= set(DECK)


@pytest.mark.parametrize(
    ("game", "variants", "samples"),
    [
        (snap, ["tie"], ["1: flip", "0: Snap!", "1: calls Bébé", "tie 0: snap, 1: snap pool"]),
        (snitchems, [], ["1: AS takes 7H 8D", "0: KD trails", "1: 10♥ takes TC, 10D"]),
    ],
)
def test_actions(scale, game, variants, samples):
    rng, state = random.Random(scale), game.new(seed=7, variants=variants)
    texts = (garbled(rng, rng.choice(samples)) for _ in range(2_000 * scale))
    for action in accepted(game.parse_action, texts):
        assert game.parse_action(str(action)) == action
        if game.why_illegal(state, action) is None:
            assert game.violations(game.apply(state, action)) == ()


@pytest.mark.parametrize(
    ("change", "count"), [(reshaped, 900), (garbled, 400), (garbled_bytes, 400)]
)
def test_json(scale, change, count):
    def read(text):
        return cardrules.loads(text, variants=[Sweep])

    rng = random.Random(scale)
    samples = [path.read_text("utf-8") for path in sorted(FOLDER.glob("*.json"))]
    for value in accepted(read, (change(rng, rng.choice(samples)) for _ in range(count * scale))):
        if any(abs(getattr(one, "points", 0)) >= 2**53 for one in getattr(value, "variants", ())):
            # Earlier releases wrote such an option, so it is read. JavaScript would round it.
            with pytest.raises(cardrules.FormatError, match="cannot be saved"):
                cardrules.dumps(value)
        else:
            assert read(cardrules.dumps(value)) == value
        if isinstance(value, snap.View | snitchems.View):
            game = cardrules.find_game(value.game)
            seen, value = value, game.sample_state(value, seed=1)
            assert game.view(value, seen.seat) == seen
        if isinstance(value, snap.State | snitchems.State):
            plays_on(value)


@pytest.mark.parametrize("module", [scopa, ratscrew, hearts, cheat])
def test_json_of_the_kits_games(scale, module):
    cardrules.add_game(module.DEFINITION)
    rng, game = random.Random(scale), module.GAME
    _, action, state = list(random_steps(game.new(seed=7), seed=0, limit=9))[-1]
    samples = list(map(cardrules.dumps, (state, game.view(state, 1), action)))
    texts = (reshaped(rng, rng.choice(samples)) for _ in range(200 * scale))
    for value in accepted(cardrules.loads, texts):
        assert cardrules.loads(cardrules.dumps(value)) == value
        if type(value) is module.DEFINITION.state:
            assert module.DEFINITION.pack_of(value) == module.DEFINITION.pack_of(state)


def retyped(rng, text):
    """Well-formed TOML, mostly, with one key given an odd value."""
    key = rng.choice(records._text._KEYS)
    value = json.dumps(rng.choice(ODD_VALUES)).replace('": ', '" = ').replace("null", "1979-05-27")
    return f"{key} = {value.lower()}\n" + text.replace(f"\n{key} =", "\n#")


@pytest.mark.parametrize("change", [retyped, garbled, garbled_bytes])
def test_records(scale, change):
    def read(text):
        return records.loads(text, variants=[Sweep])

    rng = random.Random(scale)
    paths = [*sorted(FOLDER.glob("*.toml")), GAMES / "snap-three-friends.toml"]
    samples = [path.read_text("utf-8") for path in paths]
    for record in accepted(read, (change(rng, rng.choice(samples)) for _ in range(350 * scale))):
        assert read(records.dumps(record).encode()) == record
        with suppress(IllegalAction):
            plays_on(records.replay(record))
