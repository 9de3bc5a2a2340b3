"""``new`` and ``rematch``, which are alike in both games."""

import itertools

import pytest

from cardrules import DECK, SetupError, find_game, snap, snitchems
from tests.core.shorthand import Integer, random_steps, spell

pytestmark = pytest.mark.parametrize("game", [snap, snitchems], ids=lambda game: game.NAME)


def test_the_defaults(game):
    state = game.new(deck=DECK)
    assert (state.players, state.dealer, state.turn, state.variants) == (2, 0, 1, ())
    assert (game.outcome(state), game.violations(state)) == (None, ())


def test_a_deck_is_cards_card_texts_or_one_text(game):
    decks = (
        list(DECK),
        iter(DECK),
        map(str, DECK),
        spell(DECK),
        ",\n".join(map(str, DECK)).lower(),
    )
    assert {game.new(deck=deck) for deck in decks} == {game.new(deck=DECK)}


def test_any_integer_is_kept_as_a_plain_one(game):
    state = game.new(players=Integer(3), dealer=Integer(2), seed=7)
    assert state == game.new(players=3, dealer=2, seed=7)
    assert type(state.players) is type(state.dealer) is int


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({}, "exactly one of seed and deck"),
        ({"seed": 0, "deck": DECK}, "exactly one of seed and deck"),
        ({"seed": "", "deck": ""}, "exactly one of seed and deck"),
        ({"deck": DECK[1:]}, "51 cards.*missing: AC"),
        ({"deck": (*DECK, DECK[0])}, "53 cards.*repeated: AC"),
        ({"deck": (DECK[1], *DECK[1:])}, "repeated: AD; missing: AC"),
        ({"deck": ""}, "0 cards"),
        ({"deck": "AS 2S joker"}, "deck: card 3, 'JOKER'"),
        ({"deck": range(52)}, "deck: expected one card"),
        ({"deck": 52}, "deck: expected cards"),
        ({"deck": itertools.cycle(DECK)}, "more than 520"),
        *(({"seed": 7, "players": n}, "for 2 to . players") for n in (0, 1, 7, True, 2.0, "2")),
        *(({"seed": 7, "dealer": n}, "dealer must be a seat") for n in (-1, 2, True, 0.0, "0")),
        ({"seed": 7, "variants": 7}, "variants must be a list"),
        ({"seed": 7, "variants": itertools.repeat("x")}, "more than 64"),
    ],
)
def test_a_bad_setup_is_refused_with_the_cause(game, setup, cause):
    with pytest.raises(SetupError, match=cause):
        game.new(**setup)


def test_the_most_players(game):
    most = {snap: 6, snitchems: 4}[game]
    assert game.new(players=most, seed=7).players == most
    with pytest.raises(SetupError, match=f"2 to {most} players, not {most + 1}"):
        game.new(players=most + 1, seed=7)


def test_a_rematch_is_a_new_game_under_the_same_rules_with_the_deal_passed_left(game):
    setup = {"players": 4, "variants": game.variant_names()[:1]}
    for dealer in range(4):
        *_, (_, _, state) = random_steps(game.new(**setup, dealer=dealer, seed=7), seed=0, limit=9)
        for cards in ({"seed": 8}, {"deck": DECK}):
            expected = game.new(**setup, **cards, dealer=(dealer + 1) % 4)
            assert game.rematch(state, **cards) == expected
    with pytest.raises(SetupError, match="exactly one"):
        game.rematch(state)


def test_a_view_or_the_other_games_state_is_not_taken_for_a_state(game):
    state = game.new(seed=7)
    other = {snap: snitchems, snitchems: snap}[game].new(seed=7)
    for wrong in (game.view(state, state.turn), other):
        with pytest.raises(TypeError, match=f"expected a {game.NAME}.State"):
            game.apply(wrong, game.legal_actions(state)[0])
        with pytest.raises(TypeError, match=f"expected a {game.NAME}.State"):
            game.view(wrong, 0)


def test_a_game_is_found_by_its_name(game):
    names = {snap: ["snap", " SNAP "], snitchems: ["snitchems", "Snitch'ems", "SNITCH’EMS"]}
    assert {find_game(name) for name in names[game]} == {game}
    with pytest.raises(SetupError, match=f"Did you mean '{game.NAME}'"):
        find_game(game.NAME[:-1])
