import pytest
from house_rules.irish import Irish

from cardrules import narration, snap

SPOKEN = snap.position(players=3, shared="3H KC 9D", last_flipper=1, variants=[Irish()])


def slaps(state, *times):
    shouts = [snap.Shout(seat, "snap", at_ms=0, touch_ms=ms) for seat, ms in enumerate(times) if ms]
    ruling = snap.judge(state, shouts)
    return [str(action) for action in ruling.actions], list(ruling.results)


@pytest.mark.parametrize(
    ("shared", "matches"),
    [("AH", True), ("3H KC 9D", True), ("KH KC 9D", True), ("2H KC 9D", False), ("2H", False)],
)
def test_a_card_of_the_spoken_rank_is_a_match_too(shared, matches):
    assert bool(snap.matches(snap.position(shared=shared, variants=[Irish()]))) == matches


def test_the_count_goes_round_and_is_shown():
    pile = "AH 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC 2D"
    view = snap.view(snap.position(shared=pile, variants=[Irish()]), 0)
    assert snap.matches(view)
    assert [str(line) for line in narration.status_sentences(view)] == ["Spoken: A."]


def test_the_slowest_takes_the_pile():
    assert slaps(SPOKEN, 300, 500, 400) == (["1: snap"], ["won", "late", "won"])


def test_the_silent_are_slowest_from_the_flippers_left():
    assert slaps(SPOKEN, None, None, 400) == (["0: snap"], ["won"])
    assert slaps(SPOKEN) == (["2: snap"], [])


@pytest.mark.parametrize(
    ("shared", "told"),
    [
        ("3H KC 9D", "Ben is slowest, and picks up 3 cards."),
        ("4H KC 9D", "Ben slaps wrongly, and picks up 3 cards."),
    ],
)
def test_what_is_said(shared, told):
    state, call = snap.position(shared=shared, variants=[Irish()]), snap.Call(1, "snap")
    after = snap.apply(state, call)
    assert narration.tell_step(state, call, ["Anna", "Ben"]) == told
    assert after.cards[1] == state.cards[1] + 3


def test_a_seat_without_cards_still_slaps_and_wins_once_no_match_shows():
    state = snap.position(stocks=["", None], shared="AH", last_flipper=0, variants=[Irish()])
    assert snap.to_act(state) == (0, 1)
    assert snap.outcome(snap.apply(state, snap.Call(0, "snap"))) is None
    assert snap.outcome(snap.apply(state, snap.Call(1, "snap"))).winners == (0,)


def test_its_help_says_nothing_that_it_has_changed():
    lines = [str(line) for line in narration.help_sentences(snap.view(SPOKEN, 0))]
    assert lines[0] == "Flip in turn, all onto one shared pile."
    assert [line[:11] for line in lines[1:]] == ["It is a mat", "Count aloud"]
