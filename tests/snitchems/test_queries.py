"""Refusals and their order, explanations, and views as arguments."""

import pytest

from cardrules import IllegalAction, SetupError, snap, snitchems, svg
from cardrules.snitchems import Play
from tests.core.shorthand import Integer, legal, play, refusal, spell
from tests.snitchems.shorthand import explained


@pytest.fixture
def state():
    return snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("2: 9C takes 2C", "game.seat"),
        ("1: 9C takes 2C", "snitchems.turn"),
        ("1: 3D takes 7H", "snitchems.turn"),
        ("0: 9C takes 8D", "snitchems.held"),
        ("0: KD takes 2C", "snitchems.held"),
        ("0: AS takes AS", "snitchems.held"),
        ("0: 9C trails", "snitchems.held"),
        ("0: KD takes 7H", "snitchems.one-capture"),
        ("0: AS takes 8D", "snitchems.one-capture"),
        ("0: KD trails", "snitchems.must-capture"),
    ],
)
def test_of_several_refusals_the_first_is_given(state, action, rule):
    assert refusal(state, action) == refusal(snitchems.view(state, 0), action) == rule
    for function in (snitchems.apply, snitchems.step, snitchems.explain):
        with pytest.raises(IllegalAction) as raised:
            function(state, snitchems.parse_action(action))
        message = snitchems.why_illegal(state, snitchems.parse_action(action)).message
        assert (raised.value.rule, raised.value.message) == (rule, message)


def test_the_end_of_the_game_comes_before_every_other_refusal():
    state = snitchems.position(hands=["", ""])
    for action in (Play(state.turn, "AS"), Play(9, "AS", "2C"), snap.Flip(0), None):
        assert snitchems.why_illegal(state, action).rule == "game.over"


@pytest.mark.parametrize("seat", [-1, -2, 2, False, 0.0, "0", None])
def test_what_is_no_seat_is_refused_and_has_no_plays(state, seat):
    assert snitchems.why_illegal(state, Play(seat, "AS", "7H")).rule == "game.seat"
    assert seat is None or legal(state, seat) == []


def test_refusals_name_the_cards_at_fault(state):
    def message(action):
        return snitchems.why_illegal(state, snitchems.parse_action(action)).message

    assert "2C" in message("0: AS takes 2C 7H")
    assert "7H" not in message("0: AS takes 2C 7H")
    assert "AS can take 7H" in message("0: KD trails")
    assert "8D" not in message("0: KD trails")


def test_a_play_that_was_legal_is_checked_again_on_the_next_state(state):
    state = play(state, "0: AS takes 7H")
    listed = snitchems.legal_actions(state)[0]
    with pytest.raises(IllegalAction, match=r"snitchems\.turn"):
        snitchems.apply(snitchems.apply(state, listed), listed)


def test_a_play_that_merely_equals_a_listed_one_is_checked(state):
    state = play(state, "0: AS takes 7H")
    assert Play(True, "3D") in snitchems.legal_actions(state)
    with pytest.raises(IllegalAction, match=r"game\.seat"):
        snitchems.apply(state, Play(True, "3D"))


def test_only_the_seat_whose_turn_it_is_has_plays(state):
    assert snitchems.to_act(state) == snitchems.to_act(snitchems.view(state, 1)) == (0,)
    assert legal(state) == legal(state, 0) == legal(state, Integer(0)) != []
    assert legal(state, 1) == []


def test_a_view_lists_only_its_own_seats_plays(state):
    assert legal(snitchems.view(state, 0)) == legal(snitchems.view(state, 0), 0) == legal(state)
    assert legal(snitchems.view(state, 0), 1) == []
    for seat in (1, None):
        assert legal(snitchems.view(state, seat)) == legal(snitchems.view(state, seat), 0) == []


def test_a_view_refuses_another_seats_play_only_for_what_it_shows(state):
    seen = snitchems.view(state, 1)
    assert refusal(seen, "0: KD trails") is None  # the ace is hidden
    assert refusal(seen, "0: AH takes 7H") is None  # for all that seat 1 knows
    assert refusal(seen, "0: AH trails") == "snitchems.must-capture"
    assert refusal(seen, "0: KD takes 7H") == "snitchems.one-capture"
    for card in ("QS", "7H", state.captured[1][0]):
        assert refusal(seen, f"0: {card} trails") == "snitchems.held"


def test_a_view_has_its_own_hand_and_the_sizes_of_what_is_hidden(state):
    seen = snitchems.view(state, Integer(1))
    assert (seen.seat, spell(seen.hand), seen.hand_sizes) == (1, "3D 6H QS", (3, 3))
    assert seen.stock_size == len(state.stock)
    public = "turn players dealer variants last_capturer table captured"
    assert all(getattr(seen, name) == getattr(state, name) for name in public.split())
    assert not hasattr(seen, "hands")
    assert not hasattr(seen, "stock")
    assert (snitchems.view(state, None).seat, len(snitchems.view(state, None).hand)) == (None, 0)


def test_a_view_has_the_trails_of_this_deal_only():
    state = snitchems.position(hands=["KD", "QS"], table="7H", turn=0)
    [trail] = snitchems.view(play(state, "0: KD trails"), 1).trails
    assert (trail.seat, str(trail.card), spell(trail.table)) == (0, "KD", "7H")
    assert snitchems.view(play(state, "0: KD trails", "1: QS trails"), 1).trails == ()


@pytest.mark.parametrize("seat", [2, -1, True, "0"])
def test_only_a_seat_dealt_in_has_a_view(state, seat):
    with pytest.raises(SetupError, match="seat from 0 to 1"):
        snitchems.view(state, seat)


@pytest.mark.parametrize(
    ("table", "action", "explanation"),
    [
        ("QS", "4S trails", ["snitchems.trail"]),
        ("4C 4D", "4S takes 4C 4D", ["snitchems.pair", "4C 4D"]),
        ("4C 4D", "4S takes 4C", ["snitchems.make", "4C"]),
        ("2C 4D", "4S takes 2C 4D", ["snitchems.make", "2C 4D"]),
        ("4C 8C 8D", "4S takes 4C 8C 8D", ["snitchems.make-and-pair", "4C", "8C 8D"]),
        ("AC 5C 10D", "4S takes AC 5C 10D", ["snitchems.make-and-pair", "AC 5C", "10D"]),
    ],
)
def test_explain_gives_the_first_rule_that_fits(table, action, explanation):
    state = snitchems.position(hands=["4S", "KD"], table=table, turn=0)
    for known in (state, snitchems.view(state, 0), snitchems.view(state, None)):
        assert explained(known, f"0: {action}") == explanation


def test_jupyter_shows_a_view_as_its_picture():
    view = snitchems.view(snitchems.new(seed=7), 0)
    assert view._repr_svg_() == svg.draw(view)
