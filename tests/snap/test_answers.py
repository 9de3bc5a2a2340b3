"""A hook's bad answer, or its exception, is an error that names the variant and the hook."""

import math
import pickle
from fractions import Fraction

import attrs
import pytest

from cardrules import Card, Ending, HookError, Zone, find_definition, narration, snap
from cardrules.snap import Kind, Match, Move, Verdict
from tests.core.shorthand import events, play

STOCK, PILE, SHARED = Zone("stocks", 0), Zone("piles", 0), Zone("shared")
SEVEN = (Card.parse("7H"),)
VALUES = ("lowest_wins", "tie_window", "pack", "table_sizes", "slapped")


def changing(**hooks):
    @attrs.frozen
    class Changed(snap.Variant):
        name = "changed"

        def wrap(self, inner):
            return attrs.evolve(inner, **hooks)

    return Changed()


def ask_every_hook(variant):
    state = snap.position(piles=["7H", "7C"], variants=[variant])
    view = snap.view(state, 0)
    find_definition(snap).layout(view)
    snap.judge(state, [snap.Shout(0, "snap", at_ms=0)])
    narration.tell(snap.Call(0, "snap"), (), before=view)
    play(snap.position(piles=["7H", "8C"], variants=[variant]), "0: snap")
    snap.position(stocks=[None, ""], variants=[variant])


BAD = {
    "match_key": [[]],
    "flip_zone": [
        None,
        Zone("pools", 0),
        Zone("piles"),
        Zone("shared", 0),
        Zone("piles", 2),
        Zone("piles", -3),
    ],
    "pile_matches": [
        None,
        [None],
        [Match((), (PILE,), (0,))],
        [Match(SEVEN, (PILE,), (2,))],
        [Match(SEVEN, (PILE,), (-1,))],
        [Match(SEVEN, (Zone("piles", 2),), (0,))],
        [Match(SEVEN, (PILE,), (0,), (Zone("pools", 0),))],
    ],
    "words": [None, "snap", [1]],
    "verdict": [None, Verdict("wins"), Verdict(Kind.WINS, None, (Zone("table"),))],
    "seats_in": [None, (0, 2), (0, 0), (-1, 0), (0.0, 1)],
    "winning_time": ["1", math.nan],
    "tie_window": ["1", math.inf],
    "scores": [None, (1,), (1, 2, 3), (1, math.nan), (1, "2")],
    "lowest_wins": [1, None],
    "pack": [None, (), "1S"],
    "table_sizes": [None, (1, 2), (2, 17)],
    "penalty": [
        None,
        [Move(PILE, SHARED)],
        [Move(Zone("stocks"), PILE)],
        [Move(PILE, STOCK, 0.5)],
        Move(PILE, STOCK),
        [None],
        [Move(PILE, Zone("pools", 1))],
        [Move(PILE, Zone("piles", -3))],
    ],
    "taker": [2, "0"],
    "ending": [(0,), Ending((), "x"), Ending((2,), "x"), Ending((0,), None)],
    "sides": [None, [(0, 1)], [(0,), (0,)], [(0, 1), ()], [(0,), (2,)]],
    "seat_words": [None, ("cat",)],
    "slapped": [STOCK],
    "tell": [None, ["text"]],
    "status": [None, "text"],
}


@pytest.mark.parametrize(("hook", "answer"), [(h, a) for h in BAD for a in BAD[h]], ids=repr)
def test_a_bad_answer(hook, answer):
    variant = changing(**{hook: answer if hook in VALUES else lambda *given: answer})
    with pytest.raises(HookError, match=f"variant 'changed' is broken: its {hook} gave") as caught:
        ask_every_hook(variant)
    assert (caught.value.variant, caught.value.hook) == ("changed", hook)


@pytest.mark.parametrize(
    "hook", [hook for hook in attrs.fields_dict(snap.Hooks) if hook not in VALUES]
)
def test_a_hook_that_raises(hook):
    with pytest.raises(HookError, match=f"its {hook} raised ZeroDivisionError") as caught:
        ask_every_hook(changing(**{hook: lambda *given: 1 / 0}))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_every_hook_that_can_answer_badly_is_tried():
    assert set(BAD) == set(attrs.fields_dict(snap.Hooks)) - {"may_win", "stalemate"}


def test_a_hook_that_passes_on_its_inner_answer_is_accepted():
    hooks = snap.new(seed=1)._board.hooks
    passed_on = {
        name: (lambda *given, inner=inner: inner(*given))
        for name, inner in attrs.asdict(hooks, recurse=False).items()
        if callable(inner)
    }
    assert ask_every_hook(changing(**passed_on, slapped=PILE, tie_window=0)) is None


def test_the_variant_at_fault_is_blamed_and_not_the_one_that_wraps_it():
    @attrs.frozen
    class Outer(snap.Variant):
        name = "outer"

        def wrap(self, inner):
            return attrs.evolve(inner, match_key=lambda card: inner.match_key(card))

    with pytest.raises(HookError, match="'changed'"):
        snap.position(piles=["7H", "7C"], variants=[changing(match_key=lambda card: []), Outer()])


def test_scores_may_be_any_numbers():
    variant = changing(scores=lambda board: [Fraction(1, 2), -3])
    assert snap.outcome(snap.position(stocks=[None, ""], variants=[variant])).scores == (0.5, -3)


@pytest.mark.parametrize("index", [1, -1])
def test_a_flip_may_go_onto_a_neighbours_pile(index):
    state = snap.new(
        seed=7, dealer=1, variants=[changing(flip_zone=lambda _: Zone("piles", index))]
    )
    assert events(state, "0: flip") == ["snap.flip: 6H stocks[0] -> piles[1]"]


def test_a_negative_seat_in_a_move_counts_from_the_end():
    variant = changing(penalty=lambda board, call: [Move(STOCK, Zone("stocks", -2), 1)])
    state = snap.new(players=3, seed=7, variants=[variant])
    assert events(state, "0: snap") == ["snap.wrong: 1 stocks[0] -> stocks[1]"]


@pytest.mark.parametrize("answer", [None, (0, 0), (0.5,), (2**53,)])
def test_a_bad_tally(answer):
    @attrs.frozen
    class Counter(snap.Variant):
        name = "counter"

        def start_tally(self, players):
            return (0,)

        def next_tally(self, tally, before, action):
            return answer

    with pytest.raises(HookError, match="'counter' is broken: its next_tally gave"):
        play(snap.new(seed=7, variants=[Counter()]), "0: snap")


def test_a_misspelt_waiver_only_warns():
    @attrs.frozen
    class Waiver(snap.Variant):
        name = "waiver"
        waives = ("snap.whos-turn",)

    with pytest.warns(UserWarning, match="Did you mean 'snap.whose-turn'"):
        assert snap.new(seed=7, variants=[Waiver()]).cards == (26, 26)
