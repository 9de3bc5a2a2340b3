"""What variants from outside can change: the table, values, scores, the ending and sides."""

import copy
from itertools import chain

import attrs
import pytest
from house_rules.sweep import Sweep

from cardrules import (
    DECK,
    CardSet,
    Ending,
    SetupError,
    dumps,
    find_definition,
    loads,
    narration,
    snitchems,
)
from tests.core.shorthand import play, random_steps, refusal
from tests.snitchems.shorthand import catches, changing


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


def whole_game(start):
    """The last state of a random game in which every state is sound, and can be stored."""
    for number, (before, action, state) in enumerate(random_steps(start, seed=1)):
        assert snitchems.violations(state) + snitchems.step_violations(before, action, state) == ()
        if number % 9 == 0 or state.turn is None:
            view, known = snitchems.view(state, 1), [type(one) for one in state.variants]
            assert snitchems.view(snitchems.sample_state(view, seed=1), 1) == view
            for value in (state, view):
                for twin in (loads(dumps(value), variants=known), copy.deepcopy(value)):
                    assert (twin, twin.turn) == (value, value.turn)
                    assert snitchems.outcome(twin) == snitchems.outcome(value)
    return state


@pytest.mark.parametrize(
    ("players", "pack", "hand", "table", "deals"),
    [(2, 40, 3, 4, 6), (6, 52, 2, 4, 4), (16, 52, 3, 4, 1), (2, 52, 13, 0, 2), (2, 52, 4, 12, 5)],
)
def test_a_variant_sets_the_table(players, pack, hand, table, deals):
    rule = changing(
        pack=DECK[-pack:],
        table_sizes=[players],
        dealt_to_hand=lambda _: hand,
        dealt_to_table=lambda _: table,
    )
    start = snitchems.new(players=players, seed=1, variants=[rule])
    assert (start.hand_sizes, len(start.table)) == ((hand,) * players, table)
    assert start.stock_size == (deals - 1) * hand * players
    assert CardSet(chain(*whole_game(start).captured)) == CardSet(DECK[-pack:])


@pytest.mark.parametrize(
    ("hooks", "players", "reason"),
    [
        (
            {"pack": DECK[:41]},
            2,
            "41 does not deal out to 2 .* 4 on the table and 3 .* 1 left over",
        ),
        ({"pack": DECK[:8]}, 2, "8 does not deal out to 2 players: .* it is 2 short"),
        ({"table_sizes": [5]}, 5, "52 does not deal out to 5 players: .* 3 left over"),
        ({"table_sizes": [4]}, 2, "Snitch'ems under 'changed' is for 4 players, not 2"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused_with_the_reason(hooks, players, reason):
    with pytest.raises(SetupError, match=reason):
        snitchems.new(players=players, seed=1, variants=[changing(**hooks)])


def test_a_card_outside_the_pack_is_refused_everywhere():
    rules = [changing(pack=DECK[:40])]
    with pytest.raises(SetupError, match="not in the pack: KS"):
        snitchems.position(hands=["AS", "KS"], variants=rules)
    with pytest.raises(SetupError, match="not in the pack: KS"):
        snitchems.new(deck=[*DECK[:39], "KS"], variants=rules)
    state = snitchems.new(seed=1, variants=rules)
    refused = snitchems.why_illegal(snitchems.view(state, None), snitchems.Play(state.turn, "KS"))
    assert refused.rule == "snitchems.held"


def test_a_deal_too_crowded_to_list_is_refused():
    rule = changing(dealt_to_table=lambda _: 16)
    with pytest.raises(SetupError, match="too crowded"):
        snitchems.new(deck=[*DECK[-6:], *DECK[:-6]], variants=[rule, "groups"])


def test_if_nobody_captures_the_table_stays():
    rule = changing(pack="AS 2S KS QS", dealt_to_hand=lambda _: 1, dealt_to_table=lambda _: 0)
    end = whole_game(snitchems.new(seed=1, variants=[rule]))
    assert (len(end.table), snitchems.outcome(end).winners) == (4, (0, 1))


def test_every_card_worth_the_total_may_be_paired_a_rank_at_a_time():
    rule = changing(value=lambda card: min(card.rank, 10))
    assert catches("AS", table="9H 10C QC QD", variants=[rule]) == {"9H", "9H 10C", "9H QC QD"}


def first_to(cards):
    def ending(view, ending):
        there = tuple(seat for seat, count in enumerate(view.cards) if count >= cards)
        return Ending(there, "snitchems.changed") if there else ending

    return changing(ending=ending)


def test_a_variant_ends_the_game_early_and_the_cards_stay():
    end = whole_game(snitchems.new(seed=1, variants=[first_to(10)]))
    outcome = snitchems.outcome(end)
    assert (outcome.reason, outcome.scores) == ("snitchems.changed", end.cards)
    assert [end.cards[seat] >= 10 for seat in (0, 1)] == [
        0 in outcome.winners,
        1 in outcome.winners,
    ]
    assert end.stock and snitchems.legal_actions(end) == snitchems.to_act(end) == ()
    assert refusal(end, "0: AS trails") == "game.over"


def test_an_ending_may_come_at_the_deal_or_leave_the_last_word_to_the_standard():
    assert snitchems.outcome(snitchems.new(seed=1, variants=[first_to(0)])).winners == (0, 1)
    end = whole_game(snitchems.new(seed=1, variants=[first_to(53)]))
    assert snitchems.outcome(end).reason == "snitchems.win"


def test_a_side_wins_on_its_total_though_a_rival_has_most_cards():
    rule = changing(sides=lambda players: ((0, 2), (1, 3)))
    piles = [DECK[:15], DECK[15:35], DECK[35:51], DECK[51:]]
    end = snitchems.position(hands=[""] * 4, captured=piles, variants=[rule])
    outcome = snitchems.outcome(end)
    assert (outcome.winners, outcome.scores, outcome.is_draw) == ((0, 2), (31, 21, 31, 21), False)
    layout = find_definition(snitchems).layout(snitchems.view(end, 0))
    assert (layout.scores, layout.sides) == (outcome.scores, ((0, 2), (1, 3)))


def test_scores_are_on_show_only_when_they_are_not_just_cards():
    def scores(*variants):
        view = snitchems.view(snitchems.new(seed=1, variants=variants), 0)
        return find_definition(snitchems).layout(view).scores

    assert scores() is None
    assert scores(AllSquare()) == (1000, 1000)
    assert scores(changing(scores=lambda view: snitchems.outcome(view).cards)) is None


def test_no_hook_is_shown_a_seats_view():
    seen = []
    rule = changing(
        scores=lambda view: seen.append(view) or view.cards,
        ending=lambda view, ending: seen.append(view) or ending,
        status=lambda view: seen.append(view) or (),
        tell=lambda view, play, events: seen.append(view) or (),
    )
    state = snitchems.new(seed=1, variants=[rule])
    view, action = snitchems.view(state, state.turn), snitchems.legal_actions(state)[0]
    narration.status_sentences(view)
    narration.tell(action, snitchems.step(state, action)[1], before=view)
    assert [(view.seat, view.hand) for view in seen] == [(None, CardSet())] * 5


@attrs.frozen
class NoKingsShow(snitchems.Variant):
    name = "no-kings-show"

    def state_invariants(self):
        def kingless(state):
            """No king is on the table."""
            return not state.table.of_rank(13)

        return {"snitchems.kingless": kingless}

    def step_invariants(self):
        return {"snitchems.no-trails": lambda before, action, after: bool(action.taken)}


def test_a_variant_brings_its_own_invariants():
    state = snitchems.position(hands=["KS", "QS"], turn=0, variants=[NoKingsShow()])
    after = play(state, "0: KS trails")
    assert snitchems.violations(after) == ("snitchems.kingless",)
    assert snitchems.step_violations(state, snitchems.Play(0, "KS"), after) == (
        "snitchems.no-trails",
    )
    with pytest.raises(SetupError, match=r"snitchems.kingless \(No king is on the table\)"):
        snitchems.position(hands=["KS", "QS"], table="KH", variants=[NoKingsShow()])
