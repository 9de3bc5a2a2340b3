"""What the engine does with the data that an outside variant returns."""

import pickle

import attrs
import pytest

from cardrules import SetupError, Zone, snap
from tests.core.shorthand import all_but, events, play, refusal, spell, spell_each
from tests.snap.shorthand import verdict


@attrs.frozen
class Forfeit(snap.Variant):
    """A wrong call moves two cards of seat 0's stock to a zone."""

    name = "forfeit"
    zone: str
    index: int | None = None

    def replace(self, hooks):
        move = snap.Move(Zone("stocks", 0), Zone(self.zone, self.index), 2)
        return attrs.evolve(hooks, penalty=lambda board, call: [move])


def test_cards_that_leave_a_stock_face_up_are_turned_over_together():
    state = snap.position(
        stocks=["2C 3C 4C", None], piles=["", "KD"], variants=[Forfeit("piles", 1)]
    )
    assert spell_each(play(state, "0: snap").piles) == ["", "3C 2C KD"]
    assert events(state, "0: snap") == ["snap.wrong: 3C 2C stocks[0] -> piles[1]"]


@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        (Forfeit("table"), "not a zone of this table"),
        (Forfeit("piles", 5), "not a zone of this table"),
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


@attrs.frozen
class Slapjack(snap.Variant):
    """A jack on a pile is a match by itself, and "zap" is another word for "snap"."""

    name = "slapjack"

    def wrap(self, inner):
        def pile_matches(board):
            return inner.pile_matches(board) + tuple(
                snap.Match(pile[:1], (Zone("piles", seat),), (seat,))
                for seat, pile in enumerate(board.piles)
                if pile and pile[0].rank == 11
            )

        words = inner.words
        return attrs.evolve(inner, pile_matches=pile_matches, words=lambda n: (*words(n), "zap"))


def test_a_match_may_be_one_card_and_a_new_word_claims_a_pile_match():
    state = snap.position(piles=["JH", "KD"], variants=[Slapjack(), "tie"])
    assert verdict(state, "1: calls zap") == "wins"
    assert refusal(state, "tie 0: snap, 1: calls zap") is None


def test_zones_are_compared_by_value_so_a_state_collects_alike_after_pickling():
    state = snap.position(stocks=["AS", None], piles=["7H", "KD"], pools=["2C", "7D"])
    state = pickle.loads(pickle.dumps(state))
    assert spell(play(state, "0: snap pool").stocks[0]) == "AS 7D 7H"
    state = pickle.loads(pickle.dumps(snap.position(piles=["7H", "KD"], pools=["7C", "7D"])))
    assert events(state, "0: snap pool")[1] == "snap.collect: 7D pools[0] -> stocks[0]"


@attrs.frozen
class Carry(snap.Variant):
    """A wrong call moves one card between zones, whose names are equal to ours but not the same."""

    name = "carry"
    source: str
    target: str

    def wrap(self, inner):
        zones = (Zone(n.lower(), None if n == "SHARED" else 0) for n in (self.source, self.target))
        move = snap.Move(*zones, 1)
        return attrs.evolve(inner, penalty=lambda board, call: [move])


def test_a_move_may_take_part_of_the_shared_pile():
    variants = ["one-pile", Carry("SHARED", "STOCKS")]
    state = snap.position(stocks=["AS", None, None], shared="2C 3C 4C 5C", variants=variants)
    after = play(state, "0: snap")
    assert (spell(after.stocks[0]), spell(after.shared)) == ("AS 2C", "3C 4C 5C")
    assert after.shared_by == state.shared_by[1:]


def test_the_names_of_zones_are_compared_by_value():
    def moved(source, target):
        return events(snap.new(seed=7, variants=[Carry(source, target)]), "0: snap")

    assert moved("STOCKS", "STOCKS") == ["snap.wrong: 1 stocks[0] -> stocks[0]"]
    with pytest.raises(SetupError, match="only flips"):
        moved("STOCKS", "SHARED")
