"""The rulebook is the engine, and the invariants pin each step that it takes."""

import attrs
import pytest

from cardrules import Card, snap
from cardrules._core.game import RULES
from cardrules.snap import _rules, _setup
from tests.core.shorthand import play

OTHER_RULES = {
    "deal": lambda deck, players, dealer: (deck[:26], deck[26:]),
    "turn": lambda board, seats: seats[-1],
    "flip_zone": lambda seat: _rules.PILES[1 - seat if seat < 2 else seat],
    "recycle": lambda pile: pile,
    "newest_first": lambda board: _rules.from_last_flipper(board),
    "pile_matches": lambda board: (),
    "pool_matches": lambda board: (),
    "snap_call": lambda board, matches, seat: _rules.Verdict(_rules.Kind.VOID),
    "pool_call": lambda board, matches, seat: _rules.Verdict(_rules.Kind.VOID),
    "void_or_wrong": lambda matches: _rules.Verdict(_rules.Kind.WRONG),
    "collect": lambda zones, target: [_rules.Move(zone, target) for zone in zones[::-1]],
    "penalty": lambda board, call: (),
    "no_ties": lambda board: None,
    "is_out": lambda seats, seat: None,
    "out_of_turn": lambda turn, seat: None,
    "unknown_word": lambda board, word: None,
    "false_tie": lambda board, matches, calls: None,
    "seats_in": lambda board, matches: tuple(range(board.players)),
    "stalemate": lambda board, quiet_flips: quiet_flips > 0,
    "ending": lambda board, seats, last_in, quiet_flips: None,
}


def transcript():
    """What every action comes to, in a few positions."""
    _setup.CATALOG._rule_set.cache_clear()
    states = [
        snap.new(seed=7),
        snap.position(stocks=["", None, ""], piles=["2C 3C", "4C", ""], last_flipper=1),
        snap.position(
            piles=["7H", "7C", "9H", "9C"], pools=["7D"], last_flipper=3, variants=["tie"]
        ),
        snap.position(stocks=[None, ""], piles=["7H", "7C"]),
    ]
    texts = ["0: flip", "1: flip", "0: snap", "0: snap pool", "2: snap", "0: calls cat"]
    actions = [*map(snap.parse_action, [*texts, "tie 0: snap, 0: snap", "tie 0: snap, 1: snap"])]
    return [
        (state, state.turn, snap.why_illegal(state, action) or attempt(state, action))
        for state in states
        for action in actions
    ]


def attempt(state, action):
    try:
        return snap.step(state, action)
    except IndexError:  # a flip with no card, which the true rules would refuse
        return None


def test_every_marked_function_is_tried():
    marked = [part for parts in RULES.values() for part in parts]
    assert {one.__name__ for one in marked if one.__module__ == _rules.__name__} == set(OTHER_RULES)


@pytest.mark.parametrize("name", OTHER_RULES)
def test_changing_a_rules_function_changes_play(name, monkeypatch):
    standard = transcript()
    with monkeypatch.context() as patch:
        patch.setattr(_rules, "_rules", _rules, raising=False)  # for the stand-ins, which run there
        patch.setattr(getattr(_rules, name), "__code__", OTHER_RULES[name].__code__)
        assert transcript() != standard
    assert transcript() == standard


MATCH = snap.position(piles=["7H 2C", "7C", "3D"], pools=["9S"], last_flipper=1)
QUIET = snap.position(piles=["7H 2C", "8C", "3D"], last_flipper=1, quiet_flips=4)
SHARED = snap.position(shared="7H 2C 3D", shared_by=[1, 0, 1], variants=["one-pile"])
TIE = snap.position(piles=["7H 2C", "7C"], variants=["tie"])
STEPS = [
    (MATCH, "2: snap"),
    (MATCH, "2: flip"),
    (QUIET, "0: snap"),
    (QUIET, "2: flip"),
    (SHARED, "0: flip"),
    (SHARED, "0: snap"),
    (TIE, "tie 0: snap, 1: snap"),
    (snap.position(stocks=["", None], piles=["7H 2C", "8C"], turn=0), "0: flip"),
]


def on_board(state, **changes):
    return attrs.evolve(state, board=attrs.evolve(state._board, **changes))


FORGERIES = {
    "nothing changes": lambda before, after: before,
    "another deal": lambda before, after: snap.new(
        players=before.players, variants=before.variants, seed=1
    ),
    "the stocks change hands": lambda before, after: attrs.evolve(after, stocks=after.stocks[::-1]),
    "a stock is reversed": lambda before, after: attrs.evolve(
        after, stocks=(after.stocks[0], after.stocks[1][::-1], *after.stocks[2:])
    ),
    "another pool": lambda before, after: on_board(
        after, pools=(*after.pools, (Card.parse("KS"),))
    ),
    "another dealer": lambda before, after: on_board(after, dealer=1),
    "another flipper": lambda before, after: on_board(after, last_flipper=None),
    "another owner": lambda before, after: on_board(after, shared_by=(*after.shared_by, 0)),
    "another count": lambda before, after: attrs.evolve(after, quiet_flips=after.quiet_flips + 1),
}


@pytest.mark.parametrize(("before", "text"), STEPS)
def test_only_the_true_step_keeps_the_invariants(before, text):
    action, after = snap.parse_action(text), play(before, text)
    assert snap.step_violations(before, action, after) == ()
    for name, forge in FORGERIES.items():
        assert "snap.exact-step" in snap.step_violations(before, action, forge(before, after)), name


def test_a_match_given_to_the_wrong_seat_is_caught():
    after = play(MATCH, "1: snap")
    assert snap.step_violations(MATCH, snap.Call(2, "snap"), after) == ("snap.exact-step",)
