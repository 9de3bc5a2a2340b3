"""What Snitch'ems tells the toolkits for learning."""

import attrs
import pytest

from cardrules import find_definition, snitchems
from tests.core.shorthand import observed, places, play
from tests.snitchems.test_answers import changing

learning = find_definition(snitchems).learning
LEFT_OVER = "KC KH KS"  # what ``position`` cannot deal out from the stock


def trailed(variants=()):
    state = snitchems.position(
        hands=["AS KD 2D", "QS JS 9S"], table="7H", turn=0, dealer=1, variants=variants
    )
    return play(state, "0: AS takes 7H", "1: QS trails")


def test_an_observation_counts_seats_from_the_observer():
    ace, seven, queen, jack, nine = places("AS 7H QS JS 9S")
    state = trailed()
    assert observed(play(state, "0: KD trails"), 1)["trails"] == {
        (0, 0, 0, queen): 1,
        (1, 0, 0, *places("KD")): 1,
        (1, 0, 1, queen): 1,
    }
    seen = observed(state, 1)
    assert seen["hand"] == {jack: 1, nine: 1} and seen["table"] == {queen: 1}
    assert seen["captured"] == {(1, ace): 1, (1, seven): 1} | {
        (0, at): 1 for at in places(LEFT_OVER)
    }
    assert seen["hand_sizes"] == {0: 2, 1: 2} and seen["last_capturer"] == {1: 1}
    dealt = observed(snitchems.new(seed=1), 0)
    assert dealt["stock_size"] == {0: 42} and "last_capturer" not in dealt


def test_a_view_as_lines():
    @attrs.frozen
    class Counting(snitchems.Variant):
        name = "counting"

        def start_tally(self, players):
            return (4, 2)

    state = trailed([Counting(), "groups"])
    lines = list(learning(state).lines(snitchems.view(state, 1), True))
    assert lines == [
        "hand: 9S JS",
        "table: QS",
        f"stock: {state.stock_size}",
        "seat 0 (captured last, next): holds 2, captured AS 7H",
        f"seat 1 (dealer): holds 2, captured {LEFT_OVER}",
        "seat 1 trailed QS on -",
        "counting: 4 2",
    ]
    assert list(learning(state).lines(snitchems.view(state, 1), False)) == lines[1:]


@pytest.mark.parametrize(
    ("players", "variants", "action", "name"),
    [
        (2, [], "0: 10D trails", "10D trails"),
        (2, [], "0: AS takes 7H 8C", "AS takes 7 8"),
        (2, [], "0: AS takes 7C 5C 3C", None),
        (2, ["groups"], "0: AS takes 7C 5C 3C", "AS takes 3 5 7"),
        (3, ["groups"], "0: AS takes 7C 5C 3C", "AS takes 3 5 7"),
        (2, [changing(totals=(15,))], "0: 9H takes 2C 4C", "9H takes 2 4"),
        (2, [changing(totals=(60,))], "0: 9H takes 2C 4C", None),
    ],
)
def test_a_plays_number_names_its_card_and_the_ranks_taken(players, variants, action, name):
    told = learning(snitchems.new(players=players, seed=1, variants=variants))
    number = told.number(snitchems.parse_action(action))
    assert (None if number is None else told.names[number]) == name


def test_the_length_of_a_game_and_the_cards_that_a_play_shows():
    told, action = learning(snitchems.new(seed=1)), snitchems.Play(0, "AS", "7H")
    assert (told.deals, told.longest_game, told.most_actions) == (8, 48, 0)
    assert told.shown(action) == ((action.card,), action.taken)
