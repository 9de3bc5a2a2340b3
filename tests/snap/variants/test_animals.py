from functools import partial

import pytest

from cardrules import SetupError, snap
from cardrules.snap.variants import Animals
from tests.core.shorthand import play, refusal, spell, spell_each
from tests.snap.shorthand import judged, shout, verdict

animals = partial(snap.position, variants=["animals"])


@pytest.mark.rule("snap.animals")
def test_the_calls_are_snap_pool_and_the_animals_of_all_seats_dealt_in():
    state = animals(stocks=[None, None, ""])  # seat 2, the cow, is out
    assert state.words == ("cat", "dog", "cow", "snap pool")
    assert refusal(state, "0: calls cat") is refusal(state, "0: calls cow") is None
    assert refusal(state, "0: snap") == refusal(state, "0: calls pig") == "snap.call"


@pytest.mark.rule("snap.animals")
def test_an_owner_calls_another_owners_animal_and_wins_that_pile_alone():
    state = animals(stocks=["AS", None, None], piles=["7H", "7C 2C", "7D"])
    after = play(state, "0: calls dog")
    assert spell(after.stocks[0]) == "AS 2C 7C"
    assert spell_each(after.piles) == ["7H", "", "7D"]


@pytest.mark.rule("snap.animals")
def test_any_other_animal_from_an_owner_is_a_wrong_call():
    state = animals(piles=["7H", "7C", "KD", "KS"])
    assert verdict(state, "0: calls cat") == verdict(state, "0: calls cow") == "wrong"
    assert spell_each(play(state, "0: calls cow").pools) == ["7H"]


@pytest.mark.rule("snap.animals")
def test_an_animal_from_another_seat_is_void_while_a_match_shows_and_else_wrong():
    assert verdict(animals(piles=["7H", "7C", "KD"]), "2: calls cat") == "void"
    assert verdict(animals(piles=["7H", "2C", "KD"]), "2: calls cat") == "wrong"


@pytest.mark.rule("snap.animals")
def test_a_pool_match_is_won_by_snap_pool_from_any_seat():
    state = animals(piles=["7H", "KD"], pools=["7C"])
    assert verdict(state, "1: snap pool") == "wins"
    assert verdict(state, "0: calls dog") == verdict(state, "1: calls cat") == "void"


@pytest.mark.rule("snap.animals")
def test_the_animals_by_seat():
    def words(**options):
        return " ".join(snap.new(players=6, seed=7, variants=[Animals(**options)]).words[:6])

    assert words() == "cat dog cow pig duck sheep"
    assert words(noises=True) == "meow woof moo oink quack baa"
    assert words(names=["Ant", "bee", "elk", "fox", "gnu", "yak"]) == "ant bee elk fox gnu yak"


def test_every_owner_can_name_every_other():
    state = animals(piles=["7H", "KD", "7C", "KS", "7D", "7S"])
    for seat in range(6):
        for named, word in enumerate(state.words[:6]):
            wins = named != seat and (seat in (1, 3)) == (named in (1, 3))
            assert verdict(state, f"{seat}: calls {word}") == ("wins" if wins else "wrong")
            lost = named if wins else seat
            after = play(state, f"{seat}: calls {word}")
            assert [place for place, pile in enumerate(after.piles) if not pile] == [lost]


def test_snap_pool_from_an_owner_of_a_pile_match_is_void():
    assert verdict(animals(piles=["7H", "7C"]), "0: snap pool") == "void"


def test_names_go_before_noises():
    variant = Animals(names=["ant", "bee"], noises=True)
    assert snap.new(seed=7, variants=[variant]).words == ("ant", "bee", "snap pool")


def test_a_right_shout_is_late_once_a_wrong_one_has_spoilt_the_match():
    state = animals(piles=["7H", "7C"])
    shouts = shout(0, "cat", 100), shout(1, "cat", 200)
    assert judged(state, *shouts) == (["0: calls cat"], ["wrong", "late"])


def test_a_wrong_shout_is_late_once_its_seats_pile_has_been_won():
    state = animals(piles=["7H", "7C", "7D"])
    shouts = shout(0, "dog", 100), shout(1, "dog", 200), shout(2, "cat", 300)
    assert judged(state, *shouts) == (["0: calls dog", "2: calls cat"], ["won", "late", "won"])


@pytest.mark.parametrize("name", ["x", "x" * 24, "Sea-Lion cub", "кошка", "猫", "बिल्ली", "flip"])
def test_an_animal_is_1_to_24_letters_of_any_alphabet_spaces_or_hyphens(name):
    state = animals(piles=["7H", "7C"], variants=[Animals(names=[name, "dog"])])
    assert verdict(state, f"1: calls {name}") == "wins"


@pytest.mark.parametrize(
    "name", ["", " ", "x" * 25, "r2d2", "a,b", "cat!", "\x1b[2J", "🐱", "Snap", "snap  pool", 7]
)
def test_what_cannot_be_an_animal(name):
    with pytest.raises(SetupError, match="cannot be an animal"):
        Animals(names=[name, "dog"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"names": ["cat", "CAT"]}, "differ by more than case"),
        ({"names": ["straße", "STRASSE"]}, "differ by more than case"),
        ({"names": ["cat"]}, "1 names for 2 players"),
        ({"names": list("abcdefghijklmnopq")}, "more than 16"),
        ({"names": "cat dog"}, "must be a list"),
        ({"names": {"cat": 0, "dog": 1}}, "must be a list"),
        ({"noises": 1}, "true or false"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(SetupError, match=cause):
        snap.new(seed=7, variants=[{"name": "animals", **options}])
