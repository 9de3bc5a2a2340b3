"""What is hidden from a seat has no effect on anything that the seat is given."""

import pickle
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import DECK, IllegalAction, dumps, snap, snitchems, testing
from cardrules.testing._playing import seeded_player

GAMES = pytest.mark.parametrize("game", [snap, snitchems], ids=lambda game: game.NAME)


def zones(state):
    if state.game == "snap":
        return (*state.stocks, *state.piles, state.shared, *state.pools)
    return (*state.hands, state.table, *state.captured, state.stock)


def probes(game, state, seat):
    """Actions that a seat might try in order to learn from their refusals."""
    if game is snap:
        return [snap.Flip(seat), *(snap.Call(seat, word) for word in ("snap", "cat"))]
    return [snitchems.Play(seat, card) for card in DECK] + [
        snitchems.Play(seat, own, [card]) for own in state.hands[seat][:1] for card in DECK
    ]


def told(game, setup, deck, actions, seat):
    """Every byte that a seat is given in a game, and the cards that it has seen."""
    state = game.new(**setup, deck=deck)
    sent, seen = [], set()
    for action in [None, *actions]:
        state, events = (state, ()) if action is None else game.step(state, action)
        view = game.view(state, seat)
        sent += [dumps(view), repr(view), hash(view), *map(dumps, events)]
        sent += map(str, game.legal_actions(view))
        seen.update(*(event.cards for event in events))
        seen.update(() if game is snap else view.hand | view.table)
    sent += [pickle.dumps(view), dumps(game.sample_state(view, seed=1))]
    for action in () if seat is None else probes(game, state, seat):
        try:
            game.apply(state, action)
        except IllegalAction as error:
            sent.append(f"{action} {error} {error.args}")
    return state, sent, seen


@GAMES
def test_rearranging_the_hidden_cards_changes_no_byte(game):
    random, compared = Random(1), 0
    for number, variants in enumerate(testing.rule_sets(game) * (1 if game is snap else 3)):
        players = 2 + number % (5 if game is snap else 3)
        setup = {"players": players, "variants": variants}
        seat, deck = random.choice([None, *range(players)]), random.sample(DECK, 52)
        state, actions = game.new(**setup, deck=deck), []
        player = seeded_player(game.NAME, number, random.randint(1, 30))
        while (action := player(state)) is not None:
            actions.append(action)
            state = game.apply(state, action)
        _, sent, seen = told(game, setup, deck, actions, seat)
        for _ in range(200):
            unseen = [card for card in deck if card not in seen]
            random.shuffle(unseen)
            other = [card if card in seen else unseen.pop() for card in deck]
            try:
                twin, twin_sent, _ = told(game, setup, other, actions, seat)
            except IllegalAction:  # with this hand, a trail in the game would have been refused
                continue
            assert twin != state
            assert twin_sent == sent
            compared += 1
            break
    assert compared >= 22


@GAMES
def test_a_state_does_not_keep_its_seed(game):
    state = game.new(seed="open sesame")
    assert b"sesame" not in pickle.dumps(state) + dumps(state).encode() + repr(state).encode()


def test_a_snap_view_forgets_the_order_of_cards_that_were_won():
    def after_the_call(pile):
        return snap.apply(snap.position(piles=["7H", pile]), snap.Call(0, "snap"))

    one, other = after_the_call("7C 2S 3S"), after_the_call("7C 3S 2S")
    assert one != other
    assert dumps(snap.view(one, 0)) == dumps(snap.view(other, 0))


@GAMES
@settings(max_examples=16)
@given(data=st.data())
def test_a_sample_is_a_whole_deck_that_gives_the_view_and_knows_no_more(game, data):
    state = data.draw(testing.states(game))
    seat = data.draw(st.none() | st.integers(0, state.players - 1))
    view = game.view(state, seat)
    samples = [game.sample_state(view, seed=seed) for seed in range(4)]
    for sample in samples:
        assert sorted(chain(*zones(sample))) == list(DECK)
        assert game.view(sample, seat) == view
        assert game.sample_state(game.view(sample, seat), seed=0) == samples[0]
    if (sum(view.stock_sizes) if game is snap else view.stock_size) > 5:
        assert len({state, *samples}) > 2


def test_a_sample_holds_the_real_card_no_more_often_than_another():
    state = snitchems.new(seed=7)
    view = snitchems.view(state, 0)
    hands = [snitchems.sample_state(view, seed=seed).hands[1] for seed in range(600)]
    real = sum(len(hand & state.hands[1]) for hand in hands)
    assert 80 < real < 160  # chance gives 600 × 3 × 3 / 45 = 120, give or take 10
    assert len(set(chain(*hands))) == 45
