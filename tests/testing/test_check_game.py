"""``check_game`` passes sound games, and catches each kind of fault in a copy of Scopa."""

import itertools
from types import SimpleNamespace

import attrs
import pytest
from more_games import ratscrew, scopa

from cardrules import CardSet, SetupError, Zone, kit, records, snap, snitchems, testing


@pytest.mark.parametrize("game", [snap, "snitchems", scopa.DEFINITION, ratscrew.DEFINITION])
def test_a_sound_game_passes(game):
    assert testing.check_game(game, games=2) is None


def scopa_with(definition=(), **functions):
    rules = SimpleNamespace(**vars(scopa) | functions)
    if "step" in functions:
        rules.apply = lambda state, action: rules.step(state, action)[0]
    return attrs.evolve(scopa.DEFINITION, game=rules, **dict(definition))


def loses_the_card_played(state, action):
    after, events = scopa.GAME.step(state, action)
    piles = tuple(pile - [action.card] for pile in after.captured)
    return attrs.evolve(after, captured=piles), events


def shows_a_spectator_a_hand(state, seat):
    return attrs.evolve(scopa.GAME.view(state, seat), hand=state.hands[seat or 0])


def hints_at_the_next_card(state, seat):
    """It names no card, and a sample keeps the hint, so only another deal can show it up."""
    hint = state.stock[0].rank % 2 if len(state.stock) == 36 - 3 * state.players else 0
    return attrs.evolve(
        scopa.GAME.view(state, seat), sweeps=(state.sweeps[0] + hint, *state.sweeps[1:])
    )


def keeps_the_hint(view, *, seed):
    plain = attrs.evolve(view, sweeps=(0,) * view.players) if not any(view.cards) else view
    samples = (scopa.GAME.sample_state(plain, seed=f"{seed}/{number}") for number in range(99))
    return next(one for one in samples if hints_at_the_next_card(one, view.seat) == view)


def forgets_the_catch(state, action):
    after, events = scopa.GAME.step(state, action)
    return after, tuple(event for event in events if event.source != scopa.TABLE)


def shows_the_deal(state, action):
    after, events = scopa.GAME.step(state, action)
    return after, tuple(
        attrs.evolve(one, cards=after.hands[one.target.index][:]) if not one.cards else one
        for one in events
    )


def lets_any_card_trail(state, action):
    refusal = scopa.GAME.why_illegal(state, action)
    return None if refusal and refusal.rule == "scopa.trail" else refusal


def without_the_last_capturer():
    names = [field.name for field in attrs.fields(scopa.State) if field.name != "last_capturer"]
    fields = {name: attrs.fields_dict(scopa.State)[name].type for name in names}
    return kit.Stored(
        scopa.State, "", fields, lambda **kept: scopa.State(**kept, last_capturer=None)
    )


def without_the_stock(view):
    return kit.Layout({**scopa.DEFINITION.layout(view).zones, Zone("stock"): 0})


CLOCK = itertools.count()
FAULTS = {
    "a card is lost": (scopa_with(step=loses_the_card_played), "conservation", 1),
    "a view names a secret": (scopa_with(view=shows_a_spectator_a_hand), "views", 0),
    "a view hints at one": (
        scopa_with(view=hints_at_the_next_card, sample_state=keeps_the_hint),
        "views",
        0,
    ),
    "an event names one": (scopa_with(step=shows_the_deal), "events", 6),
    "an accepted play is not listed": (
        scopa_with(legal_actions=lambda *given: scopa.GAME.legal_actions(*given)[:2]),
        "legal",
        0,
    ),
    "the check allows too much": (scopa_with(why_illegal=lets_any_card_trail), "legal", 0),
    "an event is left out": (scopa_with(step=forgets_the_catch), "events", 1),
    "saving drops a field": (scopa_with({"stored": (without_the_last_capturer(),)}), "json", 1),
    "the notation drops the catch": (
        scopa_with(
            parse_action=lambda text: attrs.evolve(scopa.GAME.parse_action(text), taken=CardSet())
        ),
        "notation",
        0,
    ),
    "a sample ignores its seed": (
        scopa_with(sample_state=lambda view, seed: scopa.GAME.sample_state(view, seed=0)),
        "samples",
        0,
    ),
    "a sample is not repeatable": (
        scopa_with(sample_state=lambda view, seed: scopa.GAME.sample_state(view, seed=next(CLOCK))),
        "samples",
        0,
    ),
    "the layout is false": (scopa_with({"layout": without_the_stock}), "layout", 0),
    "a sentence lacks a value": (
        scopa_with({"tell": lambda before, action, events: [scopa.SAY("scopa.took")]}),
        "sentences",
        1,
    ),
    "nobody can move": (scopa_with(to_act=lambda state: ()), "progress", 0),
}


@pytest.mark.parametrize(("game", "promise", "most"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught_and_shrunk(game, promise, most):
    with pytest.raises(testing.BrokenInvariant) as caught:
        testing.check_game(game)
    assert caught.value.invariant == f"testing.{promise}"
    assert len(caught.value.record.actions) <= most
    with pytest.raises(testing.BrokenInvariant, match=promise):
        testing.check_record(caught.value.record)
    assert records.dumps(caught.value.record).rstrip() in str(caught.value)


def test_a_judge_that_goes_by_arrival_is_caught():
    def first_to_arrive(state, shouts):
        return ratscrew.GAME.judge(state, [attrs.evolve(s, at_ms=n) for n, s in enumerate(shouts)])

    race = attrs.evolve(ratscrew.DEFINITION.race, judge=first_to_arrive)
    with pytest.raises(testing.BrokenInvariant, match="order of arrival"):
        testing.check_game(attrs.evolve(ratscrew.DEFINITION, race=race))


def test_a_game_cannot_pass_for_a_built_in_one():
    with pytest.raises(SetupError, match="named 'snitchems', but its NAME says 'scopa'"):
        testing.check_game(attrs.evolve(scopa.DEFINITION, name=snitchems.NAME))
