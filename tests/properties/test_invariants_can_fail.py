"""Each invariant, and each clause of one, fails on a deliberately broken variant or state."""

import attrs
import pytest

from cardrules import (
    Card,
    CardSet,
    Outcome,
    SetupError,
    find_game,
    records,
    snap,
    snitchems,
    testing,
)
from tests.properties.broken import BY_INVARIANT, TakesFromNowhere

SNAP = snap.position(piles=["7H", "8C"], pools=["2D"], turn=0)
SNAP_MATCH = snap.position(piles=["7H", "7C"])
ONE_PILE = snap.position(shared="7H 8C", variants=["one-pile"])
SNAP_OVER = snap.position(stocks=[None, ""], last_flipper=0)
FISHING = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
FISHING_OVER = snitchems.position(hands=["", ""], captured=["AS", "2S"])
TRAILED = snitchems.apply(
    snitchems.position(hands=["KD QD JD", "6H QS 3D"], table="7H 8D", turn=0),
    snitchems.Play(0, "KD"),
)


def mask(text):
    return CardSet(text)._mask


def on_board(state, **changes):
    return attrs.evolve(state, board=attrs.evolve(state._board, **changes))


def with_hands(*hands):
    """The sizes on record are true, so only the hands themselves can be at fault."""
    sizes = tuple(len(CardSet(hand)) for hand in hands)
    so_far = FISHING._rules.progress(FISHING.dealer, sizes, FISHING.stock_size)
    return attrs.evolve(FISHING, hands=tuple(map(mask, hands)), progress=so_far)


def with_stock(stock):
    so_far = FISHING._rules.progress(FISHING.dealer, FISHING.hand_sizes, len(stock))
    return attrs.evolve(FISHING, stock=stock, progress=so_far)


def with_progress(state, **changes):
    return attrs.evolve(state, progress=attrs.evolve(state._progress, **changes))


def with_trails(*trails):
    made = tuple((seat, Card.parse(card), mask(table)) for seat, card, table in trails)
    return attrs.evolve(TRAILED, trails=made)


FORGED = {
    "snap.conservation": {
        "a card is lost": on_board(SNAP, pools=()),
        "a card is copied": on_board(SNAP, pools=SNAP.pools * 2),
        "one card stands for another": on_board(SNAP, pools=SNAP.piles[:1]),
    },
    "snap.layout": {
        "the sizes are false": on_board(SNAP, stock_sizes=(1, 1)),
        "an own pile under one-pile": on_board(ONE_PILE, piles=SNAP.piles),
        "a shared pile without it": on_board(SNAP, shared=SNAP.pools[0], shared_by=(1,)),
        "a card with no flipper": on_board(ONE_PILE, shared_by=ONE_PILE.shared_by[:1]),
        "an empty pool": on_board(SNAP, pools=(*SNAP.pools, ())),
        "piles before any flip": on_board(SNAP, last_flipper=None),
    },
    "snap.whose-turn": {
        "a turn after the end": attrs.evolve(SNAP_OVER, turn=0),
        "no winner": attrs.evolve(SNAP_OVER, outcome=Outcome((), "snap.win", (52, 0), (52, 0))),
        "one seat plays on": attrs.evolve(SNAP, seats_in=(0,)),
        "nobody's turn": attrs.evolve(SNAP, turn=None),
        "nothing to flip": attrs.evolve(SNAP_OVER, outcome=None, seats_in=(0, 1), turn=1),
    },
    "snap.quiet-flips": {
        "below zero": attrs.evolve(SNAP, quiet_flips=-1),
        "not whole": attrs.evolve(SNAP, quiet_flips=1.0),
        "counting past a match": attrs.evolve(SNAP_MATCH, quiet_flips=1),
    },
    "snap.tallies": {"nobody's tally": on_board(SNAP, tallies=(("sweep", (0,)),))},
    "snitchems.conservation": {
        "a card is lost": attrs.evolve(FISHING, table=mask("7H")),
        "a card is copied": attrs.evolve(FISHING, table=mask("7H 8D AS")),
    },
    "snitchems.hand-sizes": {
        "the sizes are false": attrs.evolve(FISHING, hands=(mask("AS KD"), mask("6H QS 3D"))),
        "the wrong seat has played": with_hands("AS KD 6C", "6H QS"),
        "a seat has played twice": with_hands("AS", "6H QS 3D"),
        "four cards each": with_hands("AS KD 6C 7H", "6H QS 3D 8D"),
        "the stock's size is false": attrs.evolve(FISHING, stock=FISHING.stock[6:]),
        "part of a deal": with_stock(FISHING.stock[1:]),
        "a deal too many": with_stock(FISHING.stock + FISHING.stock[:6]),
    },
    "snitchems.whose-turn": {
        "the wrong seat": with_progress(FISHING, turn=1),
        "a turn with no cards": with_progress(FISHING_OVER, turn=0),
        "over with cards to deal": attrs.evolve(FISHING_OVER, stock=FISHING.stock),
    },
    "snitchems.capturer": {
        "captures by nobody": attrs.evolve(FISHING, last_capturer=None),
        "a capturer with nothing": attrs.evolve(FISHING, last_capturer=0),
        "the table is left": attrs.evolve(FISHING_OVER, table=mask("7H")),
    },
    "snitchems.trails": {
        "more trails than cards played": with_trails(*[(0, "KD", "7H 8D")] * 2),
        "the card was on the table": with_trails((0, "KD", "7H KD")),
        "the card is still hidden": with_trails((0, "KC", "7H 8D")),
        "it could have captured": attrs.evolve(TRAILED, hands=(mask("7S JD"), mask("6H QS 3D"))),
    },
    "snitchems.tallies": {"nobody's tally": attrs.evolve(FISHING, tallies=(("sweep", (0,)),))},
}


@pytest.mark.parametrize("game", [snap, snitchems], ids=lambda game: game.NAME)
def test_no_invariant_is_left_out(game):
    def ours(ids):
        return {name for name in ids if name.startswith(f"{game.NAME}.")}

    assert ours(FORGED) == set(game.invariants.OF_STATE)
    # No variant can make the engine move the wrong cards, so exact-step is tried on forged steps.
    assert ours(BY_INVARIANT) >= set(game.invariants.OF_STEP) - {f"{game.NAME}.exact-step"}


@pytest.mark.parametrize(
    "state", [SNAP, SNAP_MATCH, ONE_PILE, SNAP_OVER, FISHING, FISHING_OVER, TRAILED]
)
def test_the_states_were_sound_before_they_were_forged(state):
    testing.check_state(state)


@pytest.mark.parametrize(("name", "fault"), [(n, fault) for n in FORGED for fault in FORGED[n]])
def test_a_forged_state(name, fault):
    state = FORGED[name][fault]
    assert name in find_game(state.game).violations(state)


@pytest.mark.parametrize("name", BY_INVARIANT)
def test_a_broken_variant(name):
    with pytest.raises(testing.BrokenInvariant) as caught:
        testing.check_variant(BY_INVARIANT[name])
    record = caught.value.record
    game, last = find_game(record.game), len(record.actions) - 1
    before, after = records.replay(record, last), records.replay(record)
    assert caught.value.invariant == name
    assert game.violations(before) == ()
    assert name in game.violations(after) + game.step_violations(before, record.actions[-1], after)
    assert len(record.actions) <= {"snap.whose-turn": 52}.get(name, 2)


@pytest.mark.parametrize(
    ("variants", "table", "play", "name"),
    [
        ([], "7H 8D", "KD trails", "must-capture"),
        ([], "KH 10D", "6C trails", "must-capture"),
        (["free-trail"], "5H 2D", "AS trails", "must-capture"),
        ([], "7H 2D", "AS takes 2D", "one-capture"),
        ([], "AH 7H", "AS takes AH 7H", "one-capture"),
        ([], "6D 6S", "6C takes 6D", "one-capture"),
        ([], "7H 8D 8S", "AS takes 7H 8D", "one-capture"),
        ([], "7H 5D 3S", "AS takes 7H 5D 3S", "one-capture"),
        (["any-pairs"], "8D", "AS takes 8D", "one-capture"),
        (["groups"], "7H 5D 4S", "AS takes 7H 5D 4S", "one-capture"),
        (["groups"], "5H 5D 5S", "AS takes 5H 5D 5S", "one-capture"),
        ([], "KH 7H", "KD takes 7H KH", "courts-by-pairing"),
        ([], "JH 7H", "AS takes 7H JH", "courts-by-pairing"),
    ],
)
def test_a_play_that_the_generator_would_never_make(variants, table, play, name):
    hands = ["AS KD 6C", "6H QS 3D"]
    before = snitchems.position(hands=hands, table=table, turn=0, variants=variants)
    action = snitchems.parse_action(f"0: {play}")
    won = (action.taken | [action.card])._mask if action.taken else 0
    after = attrs.evolve(before, captured=(won, before._captured[1]))
    assert snitchems.why_illegal(before, action)
    assert f"snitchems.{name}" in snitchems.step_violations(before, action, after)


def test_a_seat_that_is_out_gains_a_card():
    before = snap.position(stocks=[None, None, ""], turn=0, last_flipper=1)
    after = on_board(before, stock_sizes=(25, 26, 1))
    assert snap.step_violations(before, snap.Flip(0), after)[0] == "snap.out-stays-out"


def test_a_variant_cannot_take_a_card_that_is_not_there():
    hands = ["7C 2D 3D", "KS QS JS"]
    state = snitchems.position(hands=hands, table="7H", turn=0, variants=[TakesFromNowhere()])
    with pytest.raises(SetupError, match="KS"):
        snitchems.legal_actions(state)
