"""What house rules make of the help and the scores, and of what can be read back."""

import attrs
import pytest
from house_rules.sweep import Sweep

import cardrules
from cardrules import DECK, CardSet, FormatError, narration, snitchems
from cardrules.snitchems import Explanation, Play
from tests.snitchems.shorthand import changing


@attrs.frozen
class Fewest(snitchems.Variant):
    name = "a-fewest"

    def wrap(self, inner):
        return attrs.evolve(inner, lowest_wins=True)


@attrs.frozen
class FewestByAnotherName(Fewest):
    name = "z-fewest"


def help_ids(*variants):
    view = snitchems.view(snitchems.new(seed=1, variants=variants), None)
    return [line.id.removeprefix("snitchems.help.") for line in narration.help_sentences(view)]


@pytest.mark.parametrize("fewest", [Fewest(), FewestByAnotherName()])
def test_the_lowest_score_wins_with_plain_scores_whatever_the_names(fewest):
    state = snitchems.position(
        hands=["", "KD"],
        table="KC",
        captured=[DECK[:40], ()],
        last_capturer=1,
        stock=(),
        variants=[fewest, Sweep(5)],
    )
    layout = cardrules.find_definition(snitchems).layout(snitchems.view(state, None))
    assert (layout.lowest_wins, layout.scores) == (True, (40, 10))
    end = snitchems.outcome(snitchems.apply(state, Play(1, "KD", "KC")))
    assert (end.winners, end.scores) == ((1,), (40, 17))


def test_the_help_says_once_who_wins():
    def aims(*variants):
        return set(help_ids(*variants)) & {"win", "fewest", "score", "lowest"}

    assert [aims(), aims(Fewest())] == [{"win"}, {"fewest"}]
    assert [aims(Sweep()), aims(Fewest(), Sweep())] == [{"score"}, {"lowest"}]


def test_a_further_way_to_capture_leaves_the_standard_ones_in_the_help():
    standard = snitchems.new(seed=1).hooks.captures

    def more(hooks, card, table):
        yield from standard(hooks, card, table)
        if table and card.rank == 11:
            yield Explanation("jacks", (table,))

    def fewer(hooks, card, table):
        return () if str(card) == "2S" else standard(hooks, card, table)

    ways = {"pair", "make", "make-and-pair", "values"}
    assert ways <= set(help_ids(changing(captures=more)))
    assert not ways & set(help_ids(changing(captures=fewer)))


def test_a_table_grown_by_trails_can_be_read_back():
    table = [card for card in DECK if 6 <= card.rank <= 10]
    state = snitchems.position(hands=["JC QC", "KC 5C"], table=table, turn=0)
    for play in ("0: JC trails", "1: KC trails", "0: QC trails"):
        state = snitchems.apply(state, snitchems.parse_action(play))
        for value in (state, snitchems.view(state, 0)):
            assert cardrules.loads(cardrules.dumps(value)) == value
    assert len(state.table) == 23

    text = cardrules.dumps(state)
    twins = text.replace('"KS"', '"?"').replace('"QC"', '"KS"').replace('"?"', '"QC"')
    with pytest.raises(FormatError, match="over the limit of 20"):  # no king is trailed on a king
        cardrules.loads(twins)


def test_a_play_equal_to_a_listed_one_is_made_and_a_near_one_is_not():
    state = snitchems.new(
        deck=[*DECK[:1], *DECK[44:49], *DECK[24:28], *DECK[1:24], *DECK[28:44], *DECK[49:]],
        dealer=1,
    )
    listed = snitchems.legal_actions(state)[0]
    assert str(listed) == "0: AC takes 7C"
    assert snitchems.apply(state, Play(0, "AC", "7C")) == snitchems.apply(state, listed)
    assert snitchems.legal_actions(state, 1) == ()
    near = [Play(1, "AC", "7C"), Play(False, "AC", "7C"), Play(-1, "AC", "7C"), Play(0, "AD", "7C")]
    for play in (*near, Play(0, "AC", CardSet()), Play(0, "AC", "7C 7D"), "0: AC takes 7C"):
        with pytest.raises(cardrules.IllegalAction):
            snitchems.apply(state, play)


def test_a_lower_card_cannot_take_a_listed_catch():
    deck = [
        *DECK[4:5],
        *DECK[44:49],
        *DECK[20:24],
        *DECK[:4],
        *DECK[5:20],
        *DECK[24:44],
        *DECK[49:],
    ]
    state = snitchems.new(deck=deck, dealer=1)
    assert Play(0, "2C", "6C") in snitchems.legal_actions(state)
    with pytest.raises(cardrules.IllegalAction, match="not in the hand"):
        snitchems.apply(state, Play(0, "AC", "6C"))


def test_a_bot_takes_little_when_the_lowest_score_wins():
    def catch(*variants):
        state = snitchems.position(hands=["AS", "KD"], table="7H 8D", turn=0, variants=variants)
        greedy = cardrules.find_definition(snitchems).bots["greedy"]
        return str(greedy(snitchems.view(state, 0), seed=1).taken)

    assert (catch(), catch(Fewest())) == ("7H 8D", "7H")
