"""Faults that other game engines have had. Secrets and seeds have files of their own."""

import copy
import pickle
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import IllegalAction, Zone, records, snap, snitchems, testing
from cardrules.testing._checking import play_checked
from cardrules.testing._playing import seeded_player
from tests.properties.test_machines import label

GAMES = pytest.mark.parametrize("game", [snap, snitchems], ids=lambda game: game.NAME)
SNAP_RULES = pytest.mark.parametrize("variants", testing.rule_sets(snap), ids=label)


def play(game, state, seed):
    """Each action of a seeded game from here, with the state after it and its events."""
    player = seeded_player(game.NAME, seed)
    while (action := player(state)) is not None:
        state, events = game.step(state, action)
        yield action, state, events


@GAMES
@settings(max_examples=2)
@given(data=st.data())
def test_every_step_of_a_game_is_saved_whole_and_passes_every_other_check(game, data):
    testing.check_record(data.draw(testing.games(game)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "number"),
    [(game.NAME, n) for game in (snap, snitchems) for n in range(len(testing.rule_sets(game)))],
)
def test_every_check_at_every_step_under_each_rule_set(game, number):
    variants = testing.rule_sets(cardrules.find_game(game))[number]
    players = 2 + number % (5 if game == "snap" else 3)
    deal = records.Record(game, players=players, variants=variants, seed=number)
    assert play_checked(deal, seeded_player(game, number))[0].turn is None


@GAMES
@settings(max_examples=10)
@given(data=st.data())
def test_a_copy_in_mid_game_is_equal_independent_and_plays_on_alike(game, data):
    state = data.draw(testing.states(game))
    text = cardrules.dumps(state)
    copies = [copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    rest = list(play(game, state, 0))
    for twin in [*copies, cardrules.loads(text)]:
        assert twin == state
        assert list(play(game, twin, 0)) == rest
        assert cardrules.dumps(twin) == cardrules.dumps(state) == text


def accepted(game, state, action):
    try:
        game.apply(state, action)
    except IllegalAction:
        return False
    return True


@settings(max_examples=25)
@given(testing.states(snitchems).filter(lambda state: state.turn is not None))
def test_snitchems_lists_allows_and_accepts_the_same_plays(state):
    listed = snitchems.legal_actions(state)
    small = [taken for size in range(4) for taken in combinations(state.table, size)]
    near = [set(play.taken) ^ {card} for play in listed for card in state.table]
    for card in state.hands[state.turn]:
        for taken in [*small, *near, *(play.taken for play in listed)]:
            action = snitchems.Play(state.turn, card, taken)
            allowed = snitchems.why_illegal(state, action) is None
            assert (action in listed) == allowed == accepted(snitchems, state, action)


@settings(max_examples=25)
@given(testing.states(snap))
def test_snap_lists_allows_and_accepts_the_same_actions(state):
    listed = snap.legal_actions(state)
    for seat in range(-1, 7):
        calls = [snap.Call(seat, word) for word in (*state.words, "snap", "sheep", "meow")]
        for action in [snap.Flip(seat), *calls]:
            allowed = snap.why_illegal(state, action) is None
            assert (action in listed) == allowed == accepted(snap, state, action)


@pytest.mark.rule("snap.judge")
@pytest.mark.parametrize("callers", range(2, 7))
@pytest.mark.parametrize("variants", [[], ["grab"], ["tie"]], ids=str)
def test_in_any_order_of_arrival_one_match_is_won_once(variants, callers):
    state = snap.position(
        piles=["9H", "9C", "2D", "3D", "7H", "7C"], last_flipper=5, variants=variants
    )
    shouts = [
        snap.Shout(seat, "snap", at_ms=seat // 2, touch_ms=9 - seat) for seat in range(callers)
    ]
    first = {"tie": {0: "tied", 1: "tied"}, "grab": {callers - 1: "won"}, "": {0: "won"}}
    wanted = dict.fromkeys(range(callers), "late") | first["".join(variants)]
    actions = set()
    for arrived in permutations(shouts):
        ruling = snap.judge(state, arrived)
        assert list(ruling.results) == [wanted[shout.seat] for shout in arrived]
        actions.add(ruling.actions)
    [(action,)] = actions
    [nines] = snap.matches(snap.apply(state, action))  # no late call has hit the other match
    assert nines.owners == (0, 1)


@pytest.mark.rule("snap.wrong", "snap.match")
@SNAP_RULES
def test_after_a_penalty_the_right_cards_match(variants):
    one_pile = snap.variants.OnePile() in variants
    stocks = ["5H 9C 9H KS", "2C 9D 5D", None] if one_pile else ["5H 9C", "2C 9D", None]
    state = snap.position(stocks=stocks, dealer=2, variants=variants)
    animals = "snap" not in state.words
    for action in (snap.Flip(0), snap.Flip(1), snap.Call(0, "dog" if animals else "snap")):
        state, events = snap.step(state, action)
    [penalty] = events
    assert penalty.rule == "snap.wrong"
    assert snap.matches(state) == ()

    for seat in (2, 0):
        state = snap.apply(state, snap.Flip(seat))
        assert snap.matches(state) == ()
    state = snap.apply(state, snap.Flip(1))
    [match] = snap.matches(state)
    assert [str(card) for card in match.cards] == ["9D", "9H" if one_pile else "9C"]
    assert match.owners == (0, 1)

    after = testing.check_step(state, snap.Call(0, "dog" if animals else "snap"))
    assert after.stock_sizes[0] - state.stock_sizes[0] == (5 if one_pile else 2 if animals else 3)
    assert after.pools == state.pools


@pytest.mark.rule("snap.out")
@SNAP_RULES
def test_play_goes_on_when_a_seat_runs_out(variants):
    state = snap.position(stocks=["2C", None, None], dealer=2, variants=variants)
    state = snap.apply(state, snap.Flip(0))
    if 0 in snap.to_act(state):
        state = snap.apply(state, snap.Call(0, "snap pool"))
    assert snap.to_act(state) == (1, 2)
    for _, later, _ in play(snap, state, 0):
        assert bool(snap.legal_actions(later)) == (snap.outcome(later) is None)
    assert 0 not in snap.outcome(later).winners


@pytest.mark.rule("snap.stalemate")
def test_a_game_in_which_no_match_can_show_ends():
    deck = [
        card for pair in zip(cardrules.DECK[:26], cardrules.DECK[26:], strict=True) for card in pair
    ]
    state, flips = snap.new(deck=deck), 0
    while snap.outcome(state) is None and flips < 1_000:
        state, flips = snap.apply(state, snap.Flip(state.turn)), flips + 1
    assert (flips, snap.outcome(state).reason) == (54, "snap.stalemate")


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (snap, "flip recycle collect wrong tie"),
        (snitchems, "pair make make-and-pair trail redeal last-capture"),
    ],
    ids=["snap", "snitchems"],
)
def test_every_kind_of_event_rebuilds_the_spectators_view(game, rules):
    seen = set()
    for seed, variants in enumerate(testing.rule_sets(game)):
        before = game.new(players=3, variants=variants, seed=seed)
        for action, after, events in play(game, before, seed):
            # One check for each way in which cards can move.
            kind = tuple((e.rule, e.source.name, e.target.name) for e in events)
            if kind not in seen:
                seen.add(kind)
                testing.check_step(before, action)
            before = after
    assert {move[0] for kind in seen for move in kind} == {
        f"{game.NAME}.{rule}" for rule in rules.split()
    }


def test_events_number_the_pools_as_they_lie_at_that_moment():
    state = snap.position(piles=["7H", "2C"], pools=["7C", "3D", "7D"], last_flipper=0)
    call = snap.Call(1, "snap pool")
    sources = [event.source for event in snap.step(state, call)[1]]
    assert sources == [Zone("pools", 0), Zone("pools", 1), Zone("piles", 0)]
    assert len(testing.check_step(state, call).pools) == 1
