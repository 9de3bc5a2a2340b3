"""The action space of Snitch'ems. No toolkit is needed."""

import hashlib
import random

import attrs
import pytest
from house_rules.fifteen import Fifteen

from cardrules import DECK, CardRulesError, CardSet, IllegalAction, Rank, find_definition, snitchems
from cardrules.adapters._encoding import encoding_of
from cardrules.snitchems._learning import SPARE
from tests.adapters import catches
from tests.adapters.support import RULE_SETS, Greedy, up_to_suits


def numbering(players=2, variants=()):
    return space_of(snitchems.new(players=players, variants=variants, seed=0))


def space_of(state):
    return encoding_of(find_definition(snitchems), state.players, state.variants)


def choices_at(state):
    return space_of(state).choices(snitchems.legal_actions(state))


def names(space):
    return list(space.learning.names)


def name_of(card, ranks):
    catch = " ".join(str(Rank(rank)) for rank in ranks)
    return f"{card} takes {catch}" if catch else f"{card} trails"


def check_position(space, state):
    choices, legal = choices_at(state), snitchems.legal_actions(state)
    assert set(choices.values()) <= set(legal)
    assert sorted(map(up_to_suits, choices.values())) == sorted(set(map(up_to_suits, legal)))
    for play in legal:
        number = space.number(state, play)
        assert up_to_suits(choices[number]) == up_to_suits(play)
        assert space.learning.names[number] == name_of(*up_to_suits(play))


def check_every_table(players, variants):
    named = set(names(numbering(players, variants)))
    for rank, catch in catches.reachable(players, variants):
        assert all(name_of(card, catch) in named for card in CardSet(DECK).of_rank(rank))


def test_every_catch_on_every_table_has_a_number_under_the_widest_rules():
    check_every_table(2, ("any-pairs", "groups"))
    check_every_table(4, ("any-pairs", "groups"))


@pytest.mark.slow
@pytest.mark.parametrize("variants", [(), ("any-pairs",), ("groups",)], ids=str)
def test_every_catch_on_every_table_has_a_number_under_narrower_rules(variants):
    check_every_table(2, variants)


@pytest.mark.slow
def test_the_list_is_what_the_engine_allows_for_three_players_too():
    assert catches.FILE.read_text("ascii") == catches.listing()
    check_every_table(3, ("any-pairs",))
    check_every_table(3, ("any-pairs", "groups"))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("variants", RULE_SETS, ids=str)
def test_the_choices_are_the_legal_plays_up_to_suits(players, variants):
    """The deck starts with low cards, which have the most catches, and the tables are kept full."""
    rng, space = random.Random(players), numbering(players, variants)
    for _ in range(2):
        deck = sorted(DECK, key=lambda card: card.rank + rng.uniform(0, 12))
        state = snitchems.new(players=players, variants=variants, deck=deck)
        while legal := snitchems.legal_actions(state):
            check_position(space, state)
            state = snitchems.apply(state, min(legal, key=lambda p: len(p.taken) + rng.random()))


def test_a_crowded_table():
    state = snitchems.position(
        hands=["AS 2S 3S", "KS QS JS", "KH QH JH"],
        table="AC AD 2C 2D 3C 4C 4D 8C 10C JC QC KC",
        turn=0,
        variants=["any-pairs", "groups"],
    )
    assert len(snitchems.legal_actions(state)) > 200
    check_position(space_of(state), state)


def test_the_numbers_never_change_and_mean_the_same_in_every_rule_set():
    standard, groups, widest = (
        names(numbering(*s)) for s in [(), (2, ["groups"]), (3, ["groups"])]
    )
    assert (len(standard), len(groups), len(widest)) == (2440, 5848, 39728)
    assert widest[: len(groups)] == groups
    assert groups[: len(standard)] == standard
    assert len(set(widest)) == len(widest)
    assert hashlib.sha256("\n".join(widest).encode()).hexdigest()[:16] == "e8eb4da224960ae2"


def test_the_player_chooses_the_suit_played_and_takes_the_lowest_suits():
    state = snitchems.position(hands=["AC AS KD", "6H QS 3D"], table="7D 7S", turn=0)
    plays = choices_at(state).values()
    assert list(map(str, plays)) == ["0: AC takes 7D", "0: AS takes 7D"]


def test_an_illegal_play_has_no_number():
    state = snitchems.position(hands=["AC AS KD", "6H QS 3D"], table="7D", turn=0)
    with pytest.raises(IllegalAction, match="must-capture"):
        numbering().number(state, snitchems.Play(0, "KD"))


def test_under_an_outside_variant_every_play_has_a_number():
    state = snitchems.position(
        hands=["AC AS KD", "6H QS 3D"], table="7D 7S QC", turn=0, variants=[Greedy()]
    )
    space, legal = space_of(state), snitchems.legal_actions(state)
    choices = choices_at(state)
    assert space.size == numbering().size + SPARE
    assert sorted(map(str, choices.values())) == sorted(map(str, legal))
    assert [choices[space.number(state, play)] for play in legal] == list(legal)
    assert names(space)[space.number(state, snitchems.Play(0, "AC", "7D"))] == "AC takes 7"
    assert space.number(state, snitchems.Play(0, "AC", "QC")) >= numbering().size


def test_an_outside_variant_that_outgrows_the_spare_numbers_is_an_error():
    state = snitchems.position(
        hands=["AC AS KD", "6H QS 3D"], table=DECK[32:41], turn=0, variants=[Greedy(9)]
    )
    with pytest.raises(CardRulesError, match="most_actions is 1,024"):
        choices_at(state)


def test_under_fifteen_every_way_to_make_it_has_a_fixed_number():
    def adding_to(total, least=1):
        if total == 0:
            yield ()
        for rank in range(least, min(total, 13) + 1):
            yield from ((rank, *rest) for rest in adding_to(total - rank, rank))

    space = numbering(2, [Fifteen()])
    ways = {
        name_of(card, catch)
        for card in DECK
        for catch in adding_to(15 - card.rank)
        if all((card.rank, *catch).count(rank) <= 4 for rank in catch)
    }
    assert set(names(space)) == set(names(numbering())) | ways
    assert names(space)[:2440] == names(numbering())
    assert space.size == 4984


@pytest.mark.parametrize("variants", [[], ["any-pairs", "groups"]], ids=str)
@pytest.mark.parametrize("table", ["AC AD AH 2C 2D 2H 3C", "AC 2C 3C 4C 5C 6C 7C"])
def test_under_fifteen_the_fullest_first_tables_fit(table, variants):
    hands = ["AS 2S 3S", "KS QS JS", "KH QH JH"]
    state = snitchems.position(hands=hands, table=table, turn=0, variants=[Fifteen(), *variants])
    assert set(choices_at(state).values()) == set(snitchems.legal_actions(state))


def test_a_total_with_too_many_ways_to_make_it_gets_only_spare_numbers():
    @attrs.frozen
    class Hundred(snitchems.Variant):
        name = "hundred"

        def replace(self, hooks):
            return attrs.evolve(hooks, totals=[100])

    assert numbering(2, [Hundred()]).size == 2440 + SPARE
