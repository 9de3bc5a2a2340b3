"""What is said of plays, false catches and the rules stays true under the rules in play."""

from typing import ClassVar

import attrs
import pytest
from house_rules.fifteen import Fifteen

from cardrules import CardSet, find_definition, narration, snitchems
from cardrules.snitchems import Explanation
from tests.snitchems.shorthand import catches, changing


def laid(text, table, variants):
    play = snitchems.parse_action(f"0: {text}")
    hands = [[play.card], "JS"]
    return snitchems.position(hands=hands, table=table, turn=0, variants=variants), play


@attrs.frozen
class Elevens(snitchems.Variant):
    """One card is taken by making 11 in ranks, under a standard id, or by a king."""

    name = "elevens"

    def replace(self, hooks):
        def captures(hooks, card, table):
            for other in table:
                if card.rank + other.rank == 11:
                    yield Explanation("snitchems.make", (CardSet([other]), CardSet()))
                elif card.rank == 13:
                    yield Explanation("elevens.king", (CardSet([other]),))

        return attrs.evolve(hooks, captures=captures)


@pytest.mark.parametrize(
    ("variants", "text", "way"),
    [
        ([], "KD takes KC KH", "pairing"),
        ([], "AS takes 2C 5D", "making 8"),
        ([], "AS takes 9H 10C", "making 10 and pairing"),
        (["groups"], "9D takes AH AS 2D 7S", "making 10 in 2 groups"),
        (["groups"], "AS takes 3C 5D 7H 8C", "making 8 in 2 groups and pairing"),
        ([Fifteen()], "2S takes KC", "making 15"),
        ([Fifteen(), "groups"], "2S takes 3C QD KC", "making 15 in 2 groups"),
        ([changing(value=lambda card: 4)], "2S takes KC", "making 8"),
        ([Elevens()], "4S takes 7C", None),
        ([Elevens()], "KS takes 7C", None),
    ],
)
def test_a_capture_is_told_by_its_true_way(variants, text, way):
    card, _, taken = text.partition(" takes ")
    state, play = laid(text, taken, variants)
    view, events = snitchems.view(state, 0), snitchems.step(state, play)[1]
    plainly = f"Anna plays {card} and takes {taken}"
    in_full = f"{plainly} by {way}." if way else f"{plainly}."
    assert narration.tell(play, events, ["Anna"], before=view) == in_full
    assert narration.tell(play, events, ["Anna"]) == (f"{plainly}." if variants else in_full)
    said = find_definition(snitchems).reason(view, play)
    assert (said and str(said)) == (
        way and way.replace("making", "makes").replace("pairing", "pairs")
    )


def test_groups_follow_a_total_that_a_variant_makes_by_ranks():
    taken = catches("4S", table="7C 5D 6D", variants=[Elevens(), "groups"])
    assert taken == {"7C", "5D 6D 7C"}


@pytest.mark.parametrize(
    ("stock", "then"),
    [
        (None, "Each player is dealt 3 more cards."),
        ("", "Anna captured last, and takes 7H KD."),
    ],
)
def test_a_deals_last_play_is_told_with_what_follows(stock, then):
    state = snitchems.position(hands=["", "KD"], table="7H", stock=stock, last_capturer=0)
    view, play = snitchems.view(state, 1), snitchems.Play(1, "KD")
    told = narration.tell(play, snitchems.step(state, play)[1], ["Anna", "Ben"], before=view)
    assert told == f"Ben trails KD. {then}"
    assert find_definition(snitchems).reason(view, play) is None


@attrs.frozen
class Curt(snitchems.Variant):
    name = "curt"
    sentences: ClassVar = {
        "snitchems.one-capture": "No.",
        "snitchems.help.make": "Make {totals:or}.",
    }


NOT_ONE = "that is not one capture by pairing, or by making {} with the card played."


@pytest.mark.parametrize(
    ("variants", "table", "text", "said"),
    [
        ([], "KC KH", "KD takes KC", "KD cannot take just KC: pairing takes both of KC KH."),
        ([], "KC KH KS", "KD takes KC KS", "just KC KS: pairing takes all of KC KH KS."),
        ([], "7H 8C 8D", "AS takes 7H 8D", "just 7H 8D: pairing takes both of 8C 8D."),
        (["groups"], "3C 5D 7H 8C 8D", "AS takes 3C 5D 7H 8D", "pairing takes both of 8C 8D."),
        ([], "7H 8C 8D", "AS takes 8D", NOT_ONE.format("8 or 10")),
        ([], "KC KH 2D", "KD takes KC 2D", NOT_ONE.format("8 or 10")),
        ([Fifteen()], "7H", "AS takes 7H", NOT_ONE.format("15")),
        ([Fifteen(), "groups"], "7H", "AS takes 7H", NOT_ONE.format("15")),
        ([changing(totals=[])], "7H", "AS takes 7H", "AS cannot take 7H under these rules."),
        ([Elevens()], "7H", "AS takes 7H", "AS cannot take 7H under these rules."),
        ([Elevens(), "groups"], "7H", "AS takes 7H", "AS cannot take 7H under these rules."),
        ([Curt(), "groups"], "6H", "AS takes 6H", "No."),
    ],
)
def test_a_false_catch_is_refused_for_its_true_fault(variants, table, text, said):
    refusal = snitchems.why_illegal(*laid(text, table, variants))
    assert refusal.rule == "snitchems.one-capture"
    assert refusal.message.endswith(said)


def in_brief(*variants):
    view = snitchems.view(snitchems.new(seed=1, variants=variants), 0)
    lines = narration.help_sentences(view)
    return {line.id.removeprefix("snitchems.help."): str(line) for line in lines}


@pytest.mark.parametrize(
    ("variants", "dropped", "added"),
    [
        (["groups"], "", "snitchems.groups.help"),
        (["any-pairs"], "pairings", "snitchems.any-pairs.help"),
        (["free-trail"], "trail", "snitchems.free-trail.help"),
        ([Fifteen()], "make-and-pair", "snitchems.fifteen.help"),
        ([changing(totals=[])], "make make-and-pair values", ""),
        ([Elevens()], "pair pairings make make-and-pair values", "snitchems.elevens.help"),
        ([changing(scores=lambda view: (0, 0))], "win", "score"),
        ([changing(ending=lambda view, ending: ending)], "win", ""),
    ],
)
def test_the_help_keeps_just_the_lines_that_hold(variants, dropped, added):
    standard, changed = set(in_brief()), set(in_brief(*variants))
    assert (standard - changed, changed - standard) == (set(dropped.split()), set(added.split()))


def test_the_help_takes_its_numbers_from_the_rules_in_play():
    assert in_brief()["values"] == "In a sum, A counts 1 and J, Q and K have no value."
    fifteen = in_brief(Fifteen())
    assert fifteen["make"].endswith("add up to 15.")
    assert fifteen["values"].endswith("A counts 1, J counts 11, Q counts 12 and K counts 13.")
    odd = changing(value=lambda card: 9 if str(card) == "7D" else min(card.rank, 10))
    assert in_brief(odd)["values"].endswith("A counts 1, 7D counts 9 and J, Q and K count 10.")
    assert in_brief(Curt(), "groups")["make"] == "Make 8 or 10."


def test_a_variant_keeps_a_line_on_show():
    @attrs.frozen
    class Counting(snitchems.Variant):
        name = "counting"
        sentences: ClassVar = {"counting.left": "{count} to deal."}

        def replace(self, hooks):
            return attrs.evolve(
                hooks, status=lambda view: [self.say("counting.left", count=view.stock_size)]
            )

    view = snitchems.view(snitchems.new(seed=1, variants=[Counting()]), 0)
    assert list(map(str, narration.status_sentences(view))) == ["42 to deal."]
