from collections import Counter
from fractions import Fraction
from itertools import count, islice

import attrs
import pytest
from house_rules.prial import Prial
from house_rules.sweep import Sweep

from cardrules import DECK, CardSet, Ending, SetupError, analysis, bots, snitchems
from cardrules.analysis import _advising
from tests.core.shorthand import Integer
from tests.snitchems.shorthand import changing


@attrs.frozen
class Misere(snitchems.Variant):
    name = "misere"

    def replace(self, hooks):
        return attrs.evolve(hooks, scores=lambda view: tuple(-cards for cards in view.cards))


def plays(bot, state, seeds):
    bot, view = bots.find_bot("snitchems", bot), snitchems.view(state, state.turn)
    return Counter(str(bot(view, seed=seed)) for seed in range(seeds))


def random_position(seed, steps, **setup):
    state = snitchems.new(seed=seed, **setup)
    *_, (_, state) = islice(bots.play_out(state, ["random"] * state.players, seed=seed), steps)
    return state


@pytest.fixture
def samples(monkeypatch):
    """The states that search draws."""
    drawn, draw = [], snitchems.sample_state

    def sample_state(view, *, seed):
        drawn.append(draw(view, seed=seed))
        return drawn[-1]

    monkeypatch.setattr(snitchems, "sample_state", sample_state)
    return drawn


OPEN = snitchems.position(hands=["AS KD QC", "6H QS 3D"], table="7H 8D KH QH", turn=0)


def test_random_picks_evenly():
    counts = plays("random", OPEN, 400)
    assert set(counts) == set(map(str, snitchems.legal_actions(OPEN)))
    assert all(70 < times < 130 for times in counts.values())


def test_greedy_takes_the_most_and_breaks_ties_by_chance():
    assert set(plays("greedy", OPEN, 20)) == {"0: AS takes 7H 8D"}
    tied = snitchems.position(hands=["AS KD QC", "6H QS 3D"], table="KH QH", turn=0)
    assert set(plays("greedy", tied, 20)) == {"0: QC takes QH", "0: KD takes KH"}


@pytest.mark.parametrize("name", bots.bot_names("snitchems"))
def test_a_bot_out_of_turn_says_so(name):
    bot = bots.find_bot("snitchems", name)
    with pytest.raises(SetupError, match="it is seat 0's turn"):
        bot(snitchems.view(OPEN, 1), seed=1)
    with pytest.raises(SetupError, match="the game is over"):
        bot(snitchems.view(random_position(1, 48), 0), seed=1)


def test_search_trails_the_card_that_cannot_be_taken():
    state = snitchems.position(
        hands=["4C JD KS", "6H QS 3D"], captured=["KC KD KH", ""], table="9H", turn=0
    )
    after = snitchems.position(
        hands=["4C JD", "6H 3D"], captured=["JC JH JS", ""], table="9H", turn=0
    )
    assert "0: 4C trails" not in plays(bots.Search(iterations=100), state, 3)
    assert set(plays(bots.Search(iterations=100), after, 3)) == {"0: JD trails"}


def test_search_uses_what_a_trail_revealed(samples):
    """Seat 0 trailed onto a queen, so it holds none, and no sample may give it one."""
    state = snitchems.position(hands=["KD JC JD", "9S 10S 10C"], table="QH", turn=0)
    state = snitchems.apply(state, snitchems.Play(0, "KD"))
    bots.Search(iterations=100)(snitchems.view(state, 1), seed=1)
    held = CardSet({card for sample in samples for card in sample.hands[0]})
    assert len(held) > 30 and not held.of_rank(12)


def result(state, seat):
    """Plain minimax: the seat's share of the win, and then its margin."""
    if end := snitchems.outcome(state):
        return (seat in end.winners) / len(end.winners), end.scores[seat] - end.scores[1 - seat]
    results = [result(snitchems.apply(state, p), seat) for p in snitchems.legal_actions(state)]
    return max(results) if state.turn == seat else min(results)


@pytest.mark.parametrize(
    "variants", [[], ["any-pairs", "groups", "free-trail"], [Sweep(points=3)], [Misere()]]
)
def test_search_plays_the_last_deal_exactly(variants):
    bot, mattered = bots.Search(iterations=1), 0
    for seed in range(60):
        state = random_position(seed, 42 + seed % 2, variants=variants)
        results = {
            play: result(snitchems.apply(state, play), state.turn)
            for play in snitchems.legal_actions(state)
        }
        assert results[bot(snitchems.view(state, state.turn), seed=seed)] == max(results.values())
        mattered += len(set(results.values())) > 1
    assert mattered >= 10


def test_search_samples_when_the_last_deal_is_too_large_to_solve(monkeypatch):
    monkeypatch.setattr(_advising, "_ENDGAME", 1)
    state = snitchems.position(hands=["AS KD QC", "6H QS 3D"], table="7H KH", stock="", turn=0)
    best = analysis.advise(snitchems.view(state, 0), iterations=5)[0]
    assert best.action.taken and not best.exact


@pytest.mark.parametrize(
    ("budget", "drawn"),
    [
        ({}, 400),
        ({"iterations": 7}, 7),
        ({"seconds": 450}, 450),
        ({"seconds": 0}, 1),
        ({"seconds": 5, "iterations": 7}, 5),
        ({"seconds": 9, "iterations": 7}, 7),
    ],
)
def test_search_keeps_to_its_budget(monkeypatch, samples, budget, drawn):
    monkeypatch.setattr(_advising, "perf_counter", count().__next__)  # a second for each look
    state = snitchems.position(hands=["KD QC", "6H 3D"], table="KH QH", turn=0)
    bots.Search(**budget)(snitchems.view(state, 0), seed=1)
    assert len(samples) == drawn


@attrs.frozen
class AtTheEnd(snitchems.Variant):
    """A point a spade, but until the last card the hook has no true answer."""

    name = "at-the-end"
    until_then: str

    def replace(self, hooks):
        def scores(view):
            if view.turn is not None:
                return {"none": None, "level": (0, 0)}[self.until_then]
            return tuple(sum(card.suit == "S" for card in pile) for pile in view.captured)

        return attrs.evolve(hooks, scores=scores)


BOTH = pytest.mark.parametrize("bot", ["greedy", bots.Search(iterations=30)], ids=str)


@BOTH
@pytest.mark.parametrize("until_then", ["raises", "none", "level"])
def test_a_bot_goes_by_cards_while_the_scores_have_nothing_to_say(bot, until_then):
    rules = [AtTheEnd(until_then)]
    state = snitchems.position(hands=["AS", "6H"], table="7H 8D 8C", turn=0, variants=rules)
    assert set(plays(bot, state, 2)) == {"0: AS takes 7H 8C 8D"}


@BOTH
def test_a_bot_takes_a_prial_only_for_its_points(bot):
    def chosen(*variants):
        hands, table = ["QH AS 3C", "6H 9S 4D"], "QC QS 2C 5D 8H"
        return set(
            plays(bot, snitchems.position(hands=hands, table=table, turn=0, variants=variants), 2)
        )

    assert chosen(Prial(points=50)) == {"0: QH takes QC QS"}
    assert chosen() == {"0: AS takes 2C 5D 8H"}


@BOTH
def test_a_bot_takes_least_when_fewest_cards_win(bot):
    state = snitchems.position(hands=["AS", "6H"], table="7H 8D 8C", turn=0, variants=[Misere()])
    assert set(plays(bot, state, 2)) == {"0: AS takes 7H"}


@BOTH
def test_a_bot_takes_a_win_that_is_not_on_points(bot):
    def ending(view, ending):
        holders = [seat for seat, pile in enumerate(view.captured) if "KH" in pile]
        return Ending(tuple(holders), "king") if holders else ending

    hands, rules = ["AS KD", "6H 3D"], [changing(ending=ending)]
    state = snitchems.position(
        hands=hands, table="7H 8D 8C KH", turn=0, last_capturer=1, variants=rules
    )
    assert set(plays(bot, state, 2)) == {"0: KD takes KH"}


def test_search_leaves_the_table_for_a_partner_and_not_for_a_rival():
    """Seat 3 has the last card, which is known to be 8S. If it cannot capture, seat 2 sweeps."""

    def chosen(*variants):
        state = snitchems.position(
            hands=["", "", "AS", "8S"], table="7H 8D 9C", stock="", dealer=3, variants=variants,
            captured=[CardSet(DECK[28:]) - "8S 8D 9C", "", "", ""], last_capturer=1,
        )  # fmt: skip
        return set(plays(bots.Search(iterations=1), state, 1))

    assert chosen() == {"2: AS takes 7H 8D"}
    together = changing(
        sides=lambda players: ((0, 1), (2, 3)), scores=lambda view: (0, 0, 0, view.cards[3])
    )
    assert "2: AS takes 7H 8D" not in chosen(together)


def test_search_keeps_plain_numbers():
    bot = bots.Search(iterations=Integer(3), seconds=Fraction(1, 2))
    assert repr(bot) == "Search(iterations=3, seconds=0.5)"
    assert (type(bot.iterations), type(bot.seconds)) == (int, float)
