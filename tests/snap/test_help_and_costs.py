"""What variants make of the help, the story, the scores and the cost of a call."""

import attrs
import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.slapjack import Slapjack

import cardrules
from cardrules import Zone, narration, snap
from cardrules.snap import Call, Move, _engine
from tests.core.shorthand import random_steps
from tests.snap.test_answers import changing

STANDARD = snap.new(seed=1)._board.hooks


def help_has_the_match(*variants):
    view = snap.view(snap.new(players=3, seed=1, variants=variants), None)
    return "snap.help.match" in [line.id for line in narration.help_sentences(view)]


def test_a_further_match_leaves_the_standard_one_in_the_help():
    def only_red(board):
        return [m for m in STANDARD.pile_matches(board) if m.cards[0].suit in "DH"]

    assert help_has_the_match(Sandwich())
    assert help_has_the_match(changing(pile_matches=lambda board: STANDARD.pile_matches(board)))
    assert not help_has_the_match(changing(pile_matches=only_red))
    assert not help_has_the_match(Slapjack())
    assert not help_has_the_match(changing(pile_matches=lambda b: 1 / 0 if any(b.piles) else ()))
    assert not help_has_the_match(Sandwich(), MatchBySuit())


@pytest.mark.parametrize(("variant", "verb"), [("slap", "slaps"), ("grab", "grabs the object")])
def test_a_slap_or_a_grab_is_told_as_one(variant, verb):
    def told(first, second):
        cards = {"shared": f"{first} {second}"} if variant == "slap" else {"piles": [first, second]}
        state = snap.position(**cards, variants=[variant])
        return narration.tell_step(state, Call(0, "snap"), ["Anna", "Ben"])

    assert told("7H", "7C") == f"Anna {verb} and wins 2 cards."
    assert told("7H", "8C").startswith(f"Anna {verb} wrongly, and loses 1 card")


def test_a_cost_can_depend_on_the_word():
    def penalty(board, call):
        return [Move(Zone("stocks", call.seat), Zone("stocks", 1), len(call.word.split()))]

    state = snap.new(seed=1, variants=[changing(penalty=penalty)])
    assert [snap.apply(state, Call(0, word)).cards for word in state.words] == [(25, 27), (24, 28)]


@pytest.mark.parametrize(("lowest_wins", "winners"), [(False, (1,)), (True, (0,))])
def test_a_stalemate_goes_to_the_best_score(lowest_wins, winners):
    rule = changing(lowest_wins=lowest_wins, stalemate=lambda board, quiet_flips: quiet_flips > 0)
    state = snap.apply(snap.position(stocks=["2C", None], variants=[rule], dealer=1), snap.Flip(0))
    assert (snap.outcome(state).winners, snap.outcome(state).scores) == (winners, (1, 51))
    assert cardrules.find_definition(snap).layout(snap.view(state, 0)).lowest_wins is lowest_wins


def test_cards_go_under_a_stock_and_on_top_of_anything_else():
    def under(action, **cards):
        return [event.under for event in snap.step(snap.position(**cards), action)[1]]

    assert under(Call(0, "snap"), piles=["7H", "7C"]) == [True, True]
    assert under(Call(0, "snap"), piles=["7H", "8C"]) == [False]
    assert under(snap.Flip(0), stocks=["", None], piles=["7H", "8C"], turn=0) == [True, False]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_quick_way_of_a_flip_comes_to_what_the_rulebook_says(players):
    for seed in range(5):
        quick = snap.new(players=players, seed=seed)
        for before, action, after in random_steps(quick, seed, limit=300):
            if isinstance(action, snap.Flip):
                settled = _engine.settle(after._board, after.stocks, before.quiet_flips + 1, ())
                assert attrs.astuple(after, recurse=False) == attrs.astuple(settled, recurse=False)


def test_a_pool_matches_by_an_equal_key():
    rule = changing(match_key=lambda card: (card.rank, "any suit"))
    state = snap.position(piles=["7H", "8C"], pools=["7D"], variants=[rule])
    assert [match.pools for match in snap.matches(state)] == [(Zone("pools", 0),)]


def test_a_move_of_no_cards_does_not_stop_the_next():
    stock = Zone("stocks", 1)
    moves = [Move(Zone("piles", 0), stock), Move(Zone("stocks", 0), stock, 1)]
    state = snap.new(seed=1, variants=[changing(penalty=lambda board, call: moves)])
    assert snap.apply(state, Call(0, "snap")).cards == (25, 27)
