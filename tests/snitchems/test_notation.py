import pytest

from cardrules import Card, FormatError, snitchems
from cardrules.snitchems import Play


@pytest.mark.parametrize(
    ("play", "text", "forgiven"),
    [
        (Play(1, "AS", ["8D", "7H"]), "1: AS takes 7H 8D", " 1 :a♠  TAKES 8♦\ufe0f,7h\n"),
        (Play(1, "AS", "7H 8D"), "1: AS takes 7H 8D", "1: ace of spades takes 7H and 8D."),
        (Play(1, "AS", "7H 8D"), "1: AS takes 7H 8D", "１：ＳＡ captures the 7 of hearts, D8"),
        (Play(0, "KD"), "0: KD trails", "0:kd Trails"),
        (Play(0, "KD"), "0: KD trails", "0: trail KD"),
        (Play(3, "10S", "10H 10C"), "3: 10S takes 10C 10H", "3: ts takes th, tc"),
    ],
)
def test_a_play_is_written_one_way_and_read_in_many(play, text, forgiven):
    assert str(play) == text
    assert snitchems.parse_action(text) == snitchems.parse_action(forgiven) == play


def test_the_catch_is_any_iterable_of_cards():
    cards = [Card.parse("8D"), Card.parse("7H")]
    forms = (cards, set(cards), iter(cards), ("7H", "8D"), "8D 7H", "7H 8D 7H")
    assert len({Play(0, Card.parse("AS"), taken) for taken in forms}) == 1
    assert Play(0, "AS") == Play(0, "AS", []) == Play(0, "AS", "")


@pytest.mark.parametrize(("card", "taken"), [("1S", ()), (7, ()), ("AS", 7)])
def test_a_play_is_made_of_cards(card, taken):
    with pytest.raises(FormatError):
        Play(0, card, taken)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AS trails", "seat and a colon"),
        ("0: flip", "not a Snitch'ems play"),
        ("0: AS", "not a Snitch'ems play"),
        ("0: AS trails 7H", "not a Snitch'ems play"),
        ("0: trails", "expected one card"),
        ("0: AS 2S takes 7H", "expected one card"),
        ("0: AS takes", "names no card"),
        ("0: AS takes 7H 7h", "7H twice"),
        ("0: AS takes 7H 8X", "card 2, '8X'"),
        (None, "read from text"),
    ],
)
def test_what_is_no_play(text, cause):
    with pytest.raises(FormatError, match=cause):
        snitchems.parse_action(text)
