"""Events, and what the engine does with the data that a variant returns."""

import attrs
import pytest

from cardrules import SetupError, Zone, snap
from tests.core.shorthand import SNAP_RULE_SETS, all_but, events, play, random_steps, spell_each


@pytest.mark.parametrize("variants", SNAP_RULE_SETS, ids="+".join)
def test_step_and_apply_agree_and_keep_the_invariants(variants):
    start = snap.new(players=4, seed="+".join(variants), variants=variants)
    for before, action, after in random_steps(start, seed=2, limit=60):
        assert snap.step(before, action)[0] == after
        assert snap.violations(after) == snap.step_violations(before, action, after) == ()


def test_a_pool_is_numbered_as_it_is_at_that_moment():
    state = snap.position(piles=["7H", "KD"], pools=["7C", "2C", "7D 3C"])
    assert events(state, "1: snap pool") == [
        "snap.collect: 7C pools[0] -> stocks[1]",
        "snap.collect: 7D 3C pools[1] -> stocks[1]",
        "snap.collect: 7H piles[0] -> stocks[1]",
    ]


def test_the_events_of_a_wrong_call_and_of_a_tie():
    state = snap.position(piles=["7H 3C", "KD"], pools=["2C"])
    assert events(state, "0: snap") == ["snap.wrong: 7H 3C piles[0] -> pools[1]"]
    state = snap.position(piles=["7H", "KD"], pools=["7C", "2C"], variants=["tie"])
    assert events(state, "tie 0: snap pool, 1: snap pool") == [
        "snap.tie: 7C pools[0] -> pools[2]",
        "snap.tie: 7H piles[0] -> pools[1]",
    ]


def test_the_events_of_one_pile():
    state = snap.position(stocks=["7H 2C", None], shared="7C", turn=0, variants=["one-pile"])
    assert events(state, "0: flip") == ["snap.flip: 7H stocks[0] -> shared"]
    assert events(play(state, "0: flip"), "1: snap") == ["snap.collect: 7H 7C shared -> stocks[1]"]


def test_every_event_counts_its_cards():
    state = snap.position(stocks=["", None], piles=["2C 3C 4C", "2D"], turn=0)
    assert [event.count for event in snap.step(state, snap.Flip(0))[1]] == [3, 1]
    assert [event.count for event in snap.step(state, snap.Call(0, "snap"))[1]] == [3, 1]


def test_a_void_call_has_no_events():
    assert events(snap.position(piles=["7H", "7C"]), "0: snap pool") == []


@pytest.mark.parametrize("depth", range(1, 5))
def test_the_number_of_ways_to_play_the_first_actions(depth):
    """Nobody can go out so soon, so there are always one flip and two words a seat."""

    def perft(state, depth):
        actions = snap.legal_actions(state)
        return sum(perft(snap.apply(state, a), depth - 1) for a in actions) if depth else 1

    assert perft(snap.new(seed=7), depth) == 5**depth


@attrs.frozen
class Forfeit(snap.Variant):
    """A wrong call moves two cards of seat 0's stock to a zone."""

    name = "forfeit"
    zone: str
    index: int | None = None

    def replace(self, hooks):
        move = snap.Move(Zone("stocks", 0), Zone(self.zone, self.index), 2)
        return attrs.evolve(hooks, penalty=lambda board, seat: move)


def test_cards_that_leave_a_stock_face_up_are_turned_over_together():
    state = snap.position(
        stocks=["2C 3C 4C", None], piles=["", "KD"], variants=[Forfeit("piles", 1)]
    )
    assert spell_each(play(state, "0: snap").piles) == ["", "3C 2C KD"]
    assert events(state, "0: snap") == ["snap.wrong: 2C 3C stocks[0] -> piles[1]"]


@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        (Forfeit("table"), "no such zone"),
        (Forfeit("piles", 5), "no such zone"),
        (Forfeit("shared"), "only flips"),
    ],
)
def test_a_variant_cannot_move_cards_out_of_the_game(variant, cause):
    with pytest.raises(SetupError, match=cause):
        play(snap.new(seed=7, variants=[variant]), "0: snap")


@attrs.frozen
class Silence(snap.Variant):
    """Each call costs ten points."""

    name = "silence"

    def start_tally(self, players):
        return (0,) * players

    def next_tally(self, tally, before, action):
        assert (type(before), before.seat) == (snap.View, None)
        called = action.seat if isinstance(action, snap.Call) else None
        return tuple(count + (seat == called) for seat, count in enumerate(tally))

    def wrap(self, inner):
        def scores(board):
            both = zip(inner.scores(board), board.tally(self), strict=True)
            return tuple(score - 10 * calls for score, calls in both)

        return attrs.evolve(inner, scores=scores)


def test_a_variants_tally_reaches_views_and_decides_a_stalemate_among_the_seats_in():
    stocks = ["2C 3C", "4D", ""]
    state = snap.position(stocks=stocks, pools=[all_but(*stocks)], turn=0, variants=[Silence()])
    state = play(state, "0: snap", "0: snap", "1: snap", *["0: flip", "1: flip"] * 3)
    assert snap.view(state, 1).tally(Silence()) == (2, 1, 0)
    assert state.tally(snap.variants.Tie()) == ()
    outcome = snap.outcome(state)
    assert (outcome.winners, outcome.cards, outcome.scores) == ((1,), (2, 1, 0), (-18, -9, 0))


@attrs.frozen
class Spectator(snap.Variant):
    """It keeps a tally, and never changes it."""

    name = "spectator"

    def start_tally(self, players):
        return (7,)


def test_a_tally_stays_as_it_is_by_default():
    state = snap.position(turn=0, variants=[Spectator()])
    assert play(state, "0: flip").tally(Spectator()) == (7,)


@attrs.frozen
class Thousands(snap.Variant):
    """Keys and scores that are made afresh each time: equal, but never the same object."""

    name = "thousands"

    def replace(self, hooks):
        return attrs.evolve(
            hooks,
            match_key=lambda card: 1000 * card.rank,
            scores=lambda board: tuple(1000 * count for count in board.cards),
        )


def test_what_hooks_return_is_compared_by_value():
    assert snap.matches(snap.position(shared="7H 7C", variants=["one-pile", Thousands()]))
    stalemate = snap.position(last_flipper=0, quiet_flips=54, variants=[Thousands()])
    assert snap.outcome(stalemate).winners == (0, 1)


@attrs.frozen
class Everlasting(snap.Variant):
    """Nobody is ever out."""

    name = "everlasting"

    def replace(self, hooks):
        return attrs.evolve(hooks, seats_in=lambda board, matches: tuple(range(board.players)))


def test_a_seat_that_is_in_without_cards_does_not_flip():
    assert snap.position(stocks=[None, ""], variants=[Everlasting()]).turn == 0
    with pytest.raises(SetupError, match=r"snap\.whose-turn"):
        snap.position(stocks=["", ""], pools=["KS"], variants=[Everlasting()])


def test_the_invariants_of_a_step_look_at_both_states():
    before = snap.position(stocks=[None, None, ""], piles=["7H", "KD", ""])
    back_in = snap.position(stocks=[None, "2C", "3C"])
    assert snap.step_violations(before, snap.Call(0, "snap"), back_in) == (
        "snap.out-stays-out",
        "snap.gain-needs-match",
    )
