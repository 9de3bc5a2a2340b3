"""Records of any game, and records that start from a made-up position."""

import pickle
import random
import tomllib

import attrs
import pytest
from house_rules.irish import Irish
from house_rules.no_courts import NoCourts
from house_rules.partners import Partners
from house_rules.prial import Prial
from house_rules.short_deck import ShortDeck
from house_rules.sweep import Sweep
from house_rules.two_decks import TwoDecks
from more_games import hearts, ratscrew, scopa

from cardrules import (
    DECK,
    FormatError,
    IllegalAction,
    SetupError,
    dumps,
    kit,
    loads,
    records,
    snap,
    snitchems,
)
from cardrules._core import registry as games
from cardrules.records import Record

SETUPS = {
    "snap": (snap, 2, []),
    "animals": (snap, 3, ["animals", {"name": "tie", "within_ms": 50}]),
    "irish": (snap, 4, [Irish()]),
    "short-deck": (snap, 2, [ShortDeck()]),
    "two-decks": (snap, 8, [TwoDecks()]),
    "snitchems": (snitchems, 3, []),
    "sweep": (snitchems, 2, [Sweep(points=3)]),
    "no-courts": (snitchems, 2, [NoCourts()]),
    "partners": (snitchems, 4, [Partners(), Prial()]),
    "scopa": (scopa.GAME, 4, []),
    "ratscrew": (ratscrew.GAME, 3, []),
    "hearts": (hearts.GAME, 4, []),
}
each_setup = pytest.mark.parametrize(("game", "players", "variants"), SETUPS.values(), ids=SETUPS)
PUZZLE = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=1)
TYPED = """
game = "snitchems"
names = ["Anna", "Ben"]

[start]
hands = ["ace of spades, KD and 6C", ["6H", "QS", "3D"]]
table = "7H 8D"
turn = "Ben"
"""


@pytest.fixture(autouse=True)
def outside_games(monkeypatch):
    for game in (scopa, ratscrew, hearts):
        monkeypatch.setitem(games._loaded, game.DEFINITION.name, game.DEFINITION)


def played(game, state, most=60):
    states, actions, rng = [state], [], random.Random(0)
    while state.turn is not None and len(actions) < most:
        actions.append(rng.choice(game.legal_actions(state)))
        states.append(state := game.apply(state, actions[-1]))
    return states, actions


def reread(record):
    return records.loads(records.dumps(record), variants=map(type, record.variants))


@each_setup
def test_a_deck_is_the_whole_pack_in_play(game, players, variants):
    pack = games.find_definition(game).pack_of(game.new(players=players, variants=variants, seed=0))
    setup = {"players": players, "variants": variants, "deck": pack[::-1]}
    states, actions = played(game, game.new(**setup))
    record = Record(game, actions=actions, **setup)
    assert (record.game, reread(record)) == (game.NAME, record)
    assert records.replay(reread(record), game=game) == states[-1]


@each_setup
def test_any_state_is_a_start(game, players, variants):
    states, actions = played(game, game.new(players=players, variants=variants, seed=3))
    for at in {*range(0, len(states), 4), len(actions)}:
        record = Record(game, start=states[at], actions=actions[at:])
        assert reread(record) == record
        assert records.replay(reread(record), 0) == states[at]
    assert records.replay(attrs.evolve(record, start=states[5], actions=actions[5:])) == states[-1]


@pytest.mark.parametrize("variants", [["free-trail"], ["free-trail", "groups"]])
def test_a_state_that_grew_from_the_largest_made_up_table_reads_back(variants):
    table, hands = DECK[28:48], ["KC 7C AC", "6C 5C AD"]
    state = snitchems.position(hands=hands, table=table, turn=0, variants=variants)
    for _ in range(4):
        trail = next(play for play in snitchems.legal_actions(state) if not play.taken)
        state = snitchems.apply(state, trail)
        assert loads(dumps(state)) == state
        assert loads(dumps(view := snitchems.view(state, 0))) == view
        assert reread(Record(snitchems, start=state)).start == state
    assert len(state.table) == 24


def test_a_record_with_a_start_is_a_value_that_evolves():
    record = Record("snitchems", start=PUZZLE)
    assert {record, pickle.loads(pickle.dumps(record))} == {record}
    assert attrs.evolve(record, names=["A", "B"], tags={"a": "b"}).start == PUZZLE
    assert attrs.evolve(record, start=None, seed=7) == Record("snitchems", seed=7)


def test_a_start_is_typed_like_the_arguments_of_position():
    assert records.loads(TYPED) == Record(snitchems, start=PUZZLE, names=["Anna", "Ben"])
    text = """game = "snap"
    names = ["Anna", "Ben", "Cy"]
    [start]
    stocks = ["2C 3C", "?", "?"]
    last_flipper = 1.0
    shared = "7H"
    dealer = "Cy"
    variants = ["one-pile"]
    actions = ["Cy: flip"]
    """
    record = records.loads(text)
    assert record.actions == (snap.Flip(2),)
    assert record.start == snap.position(
        stocks=["2C 3C", None, None], shared="7H", last_flipper=1, dealer=2, variants=["one-pile"]
    )


def test_a_game_without_position_takes_its_stored_fields():
    record = Record(scopa.GAME, start=scopa.GAME.new(seed=1))
    text = records.dumps(record)
    assert "last_capturer" not in text
    assert records.loads(text.replace('type = "scopa.state"', "")) == record


@attrs.frozen
class Marked(scopa.State):
    marks: tuple[int | None, ...] = ()
    odds: tuple[float, ...] = ()


class Marking(scopa.Scopa, kit.Rules[Marked, scopa.Play]):
    pass


def test_a_state_may_hold_what_toml_lacks(monkeypatch):
    new = Marking().new
    monkeypatch.setitem(games._loaded, "scopa", Marking().definition())
    record = Record(scopa.GAME, start=attrs.evolve(new(seed=1), marks=(None, 1), odds=(-0.5,) * 99))
    assert reread(record) == record
    assert tomllib.loads(records.dumps(record))["start"]["marks"] == [{"none": True}, 1]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"seed": 7}, "takes the place of a seed or a deck"),
        ({"players": 3}, "players is 3, but the start has 2"),
        ({"dealer": 1}, "dealer is 1, but the start has 0"),
        ({"variants": ["groups"]}, "variants is .*Groups"),
        ({"names": ["A", "B", "C"]}, "each of 2 seats"),
        ({"start": snap.new(seed=7)}, "must be a state of snitchems"),
        ({"start": snitchems.view(PUZZLE, 0)}, "must be a state of snitchems"),
    ],
)
def test_a_start_agrees_with_the_rest_of_the_setup(setup, cause):
    with pytest.raises(SetupError, match=cause):
        Record("snitchems", **{"start": PUZZLE} | setup)


def test_a_start_that_would_not_read_back_is_not_recorded():
    with pytest.raises(SetupError, match=r"cannot be saved: .*not the whole pack"):
        Record(scopa.GAME, start=attrs.evolve(scopa.GAME.new(seed=1), stock=()))


EXACT = records.dumps(Record(snitchems, start=PUZZLE))
BAD = {
    "a misspelt key": (TYPED.replace("table", "tabel"), "start: unknown key 'tabel'. Did you"),
    "no hands": (TYPED.replace("hands", "#"), "start: missing .*'hands'"),
    "a card twice": (TYPED.replace("7H", "6H"), "start: .*repeated: 6H"),
    "a stranger": (TYPED.replace('= "Ben"', '= "Bob"'), "turn: 'Bob' is no seat's"),
    "a seed too": (f"seed = 7{TYPED}", "takes the place of a seed"),
    "two dealers": (f"dealer = 1{TYPED}dealer = 0", "dealer is 1, but the start has 0"),
    "no table": ('game = "snap"\nstart = "AS"', "start: expected a table"),
    "a lost card": (EXACT.replace("7H 8D", "7H"), "start: impossible"),
    "no card": (EXACT.replace("7H 8D", "7X"), r"start\.table: card 1, '7X'"),
    "a lost key": (EXACT.replace("trails", "#"), "start: the key 'trails' is missing"),
    "a view": (EXACT.replace(".state", ".view"), "unknown type"),
}


@pytest.mark.parametrize(("text", "cause"), BAD.values(), ids=BAD)
def test_a_bad_start_is_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        records.loads(text)


def test_replay_checks_the_game_that_is_asked_for():
    with pytest.raises(SetupError, match="holds a game of snitchems, not snap"):
        records.replay(Record(snitchems, seed=7), game=snap)


def test_a_strangers_game_is_read_as_forgivingly_and_refused_by_name():
    actions = ["Ben: the seven of diamonds takes C3 and ４Ｈ."]
    record = Record(scopa.GAME, seed=7, dealer="Ben", names=["Anna", "Ben"], actions=actions)
    assert str(record.actions[0]) == "1: 7D takes 3C 4H"
    with pytest.raises(IllegalAction, match=r"action 1 .* It is Anna's turn"):
        records.replay(record)
