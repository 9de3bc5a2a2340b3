"""``check_game`` passes sound games, and catches each kind of fault that is planted in one."""

import itertools

import attrs
import pytest
from more_games import ratscrew, scopa

from cardrules import (
    DECK,
    CardSet,
    Refusal,
    Sentence,
    SetupError,
    host,
    kit,
    records,
    snitchems,
    testing,
)
from cardrules.testing import _checking, _secrets
from tests.testing import planted
from tests.testing.planted import PILE, STOCK, Guess, Hearts, HigherLower


@pytest.mark.parametrize("game", ["snap", planted.guessing(), planted.hearts()], ids=str)
@pytest.mark.filterwarnings("error")
def test_a_sound_game_passes(game):
    """Those on the kit are checked by their own package."""
    assert testing.check_game(game) is None


@attrs.frozen
class State(planted.GuessState):
    """For a game that stores its states in another way."""


@attrs.frozen
class View(planted.GuessView):
    """Likewise."""


def guessing(definition=(), **changes):
    """Higher or Lower, with each of these methods given the sound one's answer to spoil."""

    def spoilt(name, change):
        sound = getattr(HigherLower, name)
        return lambda self, *a, **k: change(sound(self, *a, **k), *a, **k)

    methods = {name: spoilt(name, change) for name, change in changes.items()}
    return planted.guessing(type("Spoilt", (HigherLower,), methods), **dict(definition))


def caught(game):
    """The failure, whose record replays it."""
    with pytest.raises(testing.BrokenInvariant) as first:
        testing.check_game(game)
    failure = first.value
    with pytest.raises(testing.BrokenInvariant, match=failure.invariant):
        testing.check_record(failure.record)
    assert records.dumps(failure.record).rstrip() in str(failure)
    return failure


# Leaks


def next_rank(state):
    return int(state.stock[0].rank) if state.stock and len(state.pile) > 1 else 0


def hints_to_those_who_wait(view, state, seat):
    return view if seat == state.turn else attrs.evolve(view, hint=next_rank(state))


def keeps_the_hint(sample, view, seed):
    """So the game's own samples never show the leak."""
    return attrs.evolve(
        sample, stock=tuple(sorted(sample.stock, key=lambda c: c.rank != view.hint))
    )


def notes_the_next_card(step, *_):
    return attrs.evolve(step[0], note=next_rank(step[0])), step[1]


def hints_in_an_event(step, *_):
    return step[0], (attrs.evolve(step[1][0], rule=f"guessing.{next_rank(step[0])}"), *step[1][1:])


def hints_in_a_refusal(refusal, state, guess):
    return refusal and Refusal(refusal.rule, f"No. {getattr(state, 'stock', ())[:1]}")


class Telltale(HigherLower):
    """Its story is told from the state that was last viewed, and not from what it is given."""

    def view(self, state, seat):
        self.viewed = state
        return super().view(state, seat)


def telltale():
    def said(*_):
        return [Sentence("guessing.psst", {"n": rules.viewed.stock[-1:]}, "Psst: {n:cards}.")]

    rules = Telltale()
    return attrs.evolve(planted.guessing(), game=rules, tell=said)


class PassInView(Hearts):
    def view(self, s, seat):
        return attrs.evolve(super().view(s, seat), chosen=s.chosen)


class HeartsPassed(Hearts):
    """It names no card, but tells how many hearts were passed."""

    def pass_on(self, s, action):
        count = sum(card.suit == "H" for card in action.cards)
        return super().pass_on(attrs.evolve(s, cards=kit.replaced(s.cards, 0, count)), action)


class PeekingOffers(HigherLower):
    def offers(self, s, seat):
        return super().offers(s, seat)[:: -1 if getattr(s, "stock", ()) and next_rank(s) > 6 else 1]


class KitPeek(scopa.Scopa):
    """On the kit, a game has to go out of its way."""

    def play(self, s, action):
        s = super().play(s, action)
        return s.replace(sweeps=(int(s.stock[0].rank), *s.sweeps[1:])) if s.stock else s


LEAKS = {
    "the next rank, to all but the seat in turn": (
        guessing(view=hints_to_those_who_wait, sample_state=keeps_the_hint),
        "in the view",
    ),
    "a secret kept in a public field": (guessing(move=notes_the_next_card), "in the view"),
    "a secret noted at the deal": (
        guessing(deal=lambda s, *_: attrs.evolve(s, note=int(s.stock[0].rank))),
        "in the view",
    ),
    "the luck": (
        guessing(
            view=lambda v, s, seat: v if seat is not None else attrs.evolve(v, hint=len(s.luck))
        ),
        "to a spectator in the view",
    ),
    "an event": (guessing(move=hints_in_an_event), "in the events"),
    "a field that only the mail shows": (
        guessing(view=lambda v, s, seat: attrs.evolve(v, aside=next_rank(s))),
        "in the mail",
    ),
    "the story": (telltale(), "in the story"),
    "a pass that is not hidden": (
        planted.hearts(conceal=lambda action, events: None),
        "in the copy of the action",
    ),
    "the hearts in a pass": (planted.hearts(HeartsPassed), "in the view"),
    "a game on the kit": (KitPeek().definition(), "in the view"),
}


@pytest.mark.parametrize(("game", "where"), LEAKS.values(), ids=LEAKS)
def test_a_leak_is_caught_and_shrunk(game, where):
    failure = caught(game)
    assert failure.invariant == "testing.secrets"
    assert where in failure.message
    assert len(failure.record.actions) <= 2


@pytest.mark.parametrize(
    ("game", "where", "otherwise"),
    [
        (planted.guessing(PeekingOffers), "in the legal actions", "lists other actions"),
        (guessing(why_illegal=hints_in_a_refusal), "in the refusals", "cannot see"),
        (planted.hearts(PassInView), "in the view", "names"),
    ],
)
def test_a_leak_that_two_checks_catch(monkeypatch, game, where, otherwise):
    assert otherwise in caught(game).message
    monkeypatch.setattr(_checking.promises, "OF_STATE", {})
    assert where in caught(game).message


def test_a_host_that_mails_a_pass_to_everybody(monkeypatch):
    def careless(table, seat, act, now_ms):
        step = sound(table, seat, act, now_ms=now_ms)
        mail = [
            host.Mail(one.seat, attrs.evolve(one.message, story=(str(act.action),)))
            for one in step.mail
        ]
        return attrs.evolve(step, mail=tuple(mail))

    sound = host.receive
    monkeypatch.setattr(host, "receive", careless)
    assert "in the mail" in caught(planted.hearts()).message


def test_a_scene_that_knows_too_much():
    """The help is in the scene alone, and this field of the view is not mailed."""

    def with_aside(view, state, seat):
        return View(**planted.shared(view, View) | {"aside": next_rank(state)})

    kinds = {f.name: f.type for f in attrs.fields(planted.GuessView) if f.name != "aside"}
    more = {
        "view": View,
        "stored": (kit.Stored(View, "", kinds),),
        "help": lambda view: [Sentence("guessing.help", {"n": view.aside}, "Psst: {n}.")],
    }
    assert "in the scene" in caught(guessing(more, view=with_aside)).message


@attrs.frozen
class Bid(kit.Action):
    says = "bids {amount}"
    amount: int


@attrs.frozen
class Bids(kit.BaseState):
    stock: kit.Pile = kit.zone(seen_by="nobody")
    highest: int = 0


class OpenBids(kit.Rules[Bids, Bid]):
    """It keeps a secret bid in a field that all can see."""

    NAME = "open-bids"
    PLAYERS = (3,)

    def setup(self, s):
        return s.at_once(range(3))

    def choices(self, s, seat):
        return [Bid(seat, amount) for amount in range(9)]

    def play(self, s, bid):
        s = s.replace(highest=max(s.highest, bid.amount))
        return s if s.waiting else s.end()


def test_a_secret_bid_that_gets_out():
    game = OpenBids().definition(conceal=lambda action, events: "bids in secret")
    assert "in the view" in caught(game).message


def test_it_says_so_if_it_cannot_rearrange_the_cards(monkeypatch):
    monkeypatch.setattr(_secrets, "_renamed", lambda text, swap: text)  # as if cards were numbers
    with pytest.warns(UserWarning, match="cannot rearrange"):
        testing.check_game("snitchems", games=1)


def deck_as_luck(state, **_):
    return attrs.evolve(state, luck=" ".join(map(str, state.pile + state.stock)))


class NoShuffle(Hearts):
    def shuffle(self, state):
        return kit.shuffled(DECK, str(state.won))


SHUFFLES = {
    "seeded by the deck as it was dealt": guessing(new=deck_as_luck),
    "seeded by the pile": guessing(shuffle=lambda _, s: kit.shuffled(s.pile[1:], str(s.pile))),
    "always the same luck": guessing(new=lambda s, **_: attrs.evolve(s, luck="x")),
    "a new deal, seeded by the tricks": planted.hearts(NoShuffle),
}


@pytest.mark.parametrize("game", SHUFFLES.values(), ids=SHUFFLES)
def test_a_shuffle_that_a_spectator_can_work_out(game):
    assert "a spectator can work out the shuffle" in caught(game).message


def test_a_pile_that_is_only_turned_over_is_no_secret():
    testing.check_game(guessing(shuffle=lambda _, state: state.pile[:0:-1]), games=1)


def test_shuffled_cards_are_secrets_again():
    def late_hint(view, state, seat):
        return attrs.evolve(view, hint=state.laps * next_rank(state) * (seat is None))

    failure = caught(guessing(view=late_hint))
    assert "to a spectator in the view" in failure.message
    assert records.replay(failure.record).laps == 1


# Other faults


def with_events(change):
    return guessing(move=lambda step, *_: (step[0], tuple(change(step[1]))))


def without_the_laps():
    def as_state(state, *_, **__):
        return State(**planted.shared(state, State))

    kinds = {f.name: f.type for f in attrs.fields(State) if f.name != "laps"}
    stored = kit.Stored(State, "", kinds, lambda **kept: State(**kept, laps=0))
    return guessing({"state": State, "stored": (stored,)}, deal=as_state, sample_state=as_state)


CLOCK = itertools.count()
FAULTS = {
    "a card is lost": (
        guessing(move=lambda step, *_: (attrs.evolve(step[0], pile=step[0].pile[:1]), step[1])),
        "conservation",
        1,
    ),
    "an accepted guess is not listed": (
        guessing(offers=lambda all, *_: all[:1]),
        "legal",
        0,
    ),
    "the check allows too much": (guessing(why_illegal=lambda *_: None), "legal", 0),
    "an event is left out": (with_events(lambda events: ()), "events", 1),
    "an event says under for on top": (
        with_events(lambda events: [attrs.evolve(one, under=True) for one in events]),
        "events",
        1,
    ),
    "saving drops a field": (without_the_laps(), "json", 15),
    "the notation is misread": (guessing(parse_action=lambda *_: Guess(0, "lower")), "notation", 0),
    "a sample ignores its seed": (
        guessing(
            sample_state=lambda s, *_, **__: attrs.evolve(s, stock=tuple(sorted(s.stock)), luck="x")
        ),
        "samples",
        0,
    ),
    "a sample is not repeatable": (
        guessing(sample_state=lambda s, *_, **__: attrs.evolve(s, luck=str(next(CLOCK)))),
        "samples",
        0,
    ),
    "the layout is false": (
        guessing({"layout": lambda view: kit.Layout({STOCK: 0, PILE: view.pile})}),
        "layout",
        0,
    ),
    "a sentence lacks a value": (
        guessing({"tell": lambda *_: [Sentence("guessing.said", {}, "{seat:Name} guesses.")]}),
        "sentences",
        1,
    ),
    "nobody can move": (guessing(to_act=lambda *_: ()), "progress", 0),
}


@pytest.mark.parametrize(("game", "promise", "most"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught_and_shrunk(game, promise, most):
    failure = caught(game)
    assert failure.invariant == f"testing.{promise}"
    assert len(failure.record.actions) <= most


class ForgetsUnder(ratscrew.Ratscrew):
    def move(self, state, action):
        after, events = super().move(state, action)
        return after, tuple(attrs.evolve(event, under=False) for event in events)


class AnyNumber(Hearts):
    def why_illegal(self, s, action):
        fits = s.passing and action.seat in s.passing and isinstance(action, planted.Pass)
        held = fits and CardSet(action.cards) <= self.offers(s, action.seat)[0].cards
        return None if held else super().why_illegal(s, action)


@pytest.mark.parametrize(
    ("game", "message"),
    [(ForgetsUnder().definition(), "in order"), (planted.hearts(AnyNumber), "is not listed")],
)
def test_cards_that_go_under_and_the_sizes_of_a_choice_are_checked(game, message):
    assert message in caught(game).message


def test_a_judge_that_goes_by_arrival_is_caught():
    race = ratscrew.DEFINITION.race

    def first_to_arrive(state, shouts):
        return race.judge(state, [attrs.evolve(s, at_ms=n) for n, s in enumerate(shouts)])

    game = attrs.evolve(ratscrew.DEFINITION, race=attrs.evolve(race, judge=first_to_arrive))
    assert "order of arrival" in caught(game).message


def test_a_game_cannot_pass_for_a_built_in_one():
    with pytest.raises(SetupError, match="named 'snitchems', but its NAME says 'scopa'"):
        testing.check_game(attrs.evolve(scopa.DEFINITION, name=snitchems.NAME))
