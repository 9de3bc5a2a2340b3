"""Outside variants that keep a tally and change the scores."""

import attrs
from house_rules.sweep import Sweep

from cardrules import snitchems
from tests.core.shorthand import play


def test_a_variants_tally_reaches_views_and_scores_and_decides_the_game():
    state = snitchems.position(
        hands=["AS", "KD"], table="7H", stock="", turn=0, last_capturer=1, variants=[Sweep(1000)]
    )
    state = play(state, "0: AS takes 7H", "1: KD trails")
    assert snitchems.view(state, 1).tally(Sweep()) == (1, 0)
    outcome = snitchems.outcome(state)
    assert (outcome.winners, outcome.cards, outcome.scores) == ((0,), (3, 49), (1003, 49))


@attrs.frozen
class AllSquare(snitchems.Variant):
    """Everybody scores a thousand, from a tally that never changes."""

    name = "all-square"

    def start_tally(self, players):
        return (10,) * players

    def replace(self, hooks):
        return attrs.evolve(hooks, scores=lambda view: tuple(100 * n for n in view.tally(self)))


def test_equal_scores_are_a_draw_whatever_the_cards():
    state = snitchems.position(hands=["", "KD"], stock="", variants=[AllSquare()])
    assert snitchems.outcome(play(state, "1: KD trails")).winners == (0, 1)
