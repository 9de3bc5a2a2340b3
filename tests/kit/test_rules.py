"""What the kit derives from a game's declarations, and what it refuses."""

from typing import Literal

import attrs
import pytest
from more_games import cheat, hearts, scopa

import cardrules
from cardrules import (
    DECK,
    Card,
    FormatError,
    HookError,
    Rank,
    SetupError,
    Suit,
    Variant,
    kit,
    narration,
)
from tests.plugins.strangers import eights, guessing


@attrs.frozen
class Bid(kit.Action):
    says = "bids {tricks} in {suit}", "passes"
    sealed = True
    tricks: int = 0
    suit: Suit = Suit.CLUBS


@attrs.frozen
class State(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    bids: tuple[int, ...] = kit.each(0)


class Auction(kit.Rules[State, Bid]):
    """Partners bid in secret, and then again if nobody bid."""

    NAME = "auction"
    PLAYERS = (4,)

    def setup(self, s):
        return s.deal("deal", s.stock, s.hands).at_once(range(4))

    def choices(self, s, seat):
        return [Bid(seat, tricks) for tricks in range(4)]

    def play(self, s, bid):
        s = s.replace(bids=kit.replaced(s.bids, bid.seat, bid.tricks))
        return s if s.waiting else s.end() if any(s.bids) else s.at_once(range(4))

    def scores(self, s):
        return s.bids

    def sides(self, s):
        return (0, 2), (1, 3)


AUCTION = Auction()


def after(game, state, *texts):
    for text in texts:
        state = game.apply(state, game.parse_action(text))
    return state


def test_sealed_actions_are_played_only_when_all_have_chosen():
    cardrules.add_game(definition := AUCTION.definition())
    low, high = (after(AUCTION, AUCTION.new(seed=1), f"2: bids {n} in clubs") for n in (1, 3))
    assert [AUCTION.view(low, n) == AUCTION.view(high, n) for n in (0, None, 2)] == [1, 1, 0]
    assert str(definition.seen(Bid(2, 3), (), 0)) == str(definition.seen(Bid(2), (), None))
    assert cardrules.loads(cardrules.dumps(high)) == high
    rest = "3: bids 2 in clubs", "0: passes", "1: passes"
    samples = [AUCTION.sample_state(AUCTION.view(high, 0), seed=n) for n in range(30)]
    assert {after(AUCTION, sample, *rest).bids[2] for sample in samples} == {0, 1, 2, 3}
    outcome = AUCTION.outcome(after(AUCTION, high, *rest))
    assert (outcome.winners, outcome.scores, outcome.is_draw) == ((0, 2), (3, 2, 3, 2), False)


def test_a_decision_stays_open_for_the_others_and_is_not_the_next_one():
    definition, dealt = AUCTION.definition(), AUCTION.new(seed=1)
    begun = after(AUCTION, dealt, "0: passes")
    assert (AUCTION.to_act(begun), begun.turn) == ((1, 2, 3), 1)
    assert definition.same_decision(dealt, Bid(0), begun)
    refusal = AUCTION.why_illegal(begun, Bid(0))
    assert refusal.message == "The game waits for seat 1, seat 2 and seat 3, not for seat 0."
    again = after(AUCTION, begun, "1: passes", "2: passes", "3: passes", "0: passes")
    assert again.waiting == begun.waiting
    assert not definition.same_decision(dealt, Bid(0), again)


def test_each_seat_is_offered_only_its_own_actions():
    dealt = AUCTION.new(seed=1)
    assert {bid.seat for bid in AUCTION.legal_actions(dealt)} == {0, 1, 2, 3}
    assert {bid.seat for bid in AUCTION.legal_actions(AUCTION.view(dealt, 2))} == {2}
    assert AUCTION.legal_actions(AUCTION.view(dealt, 2), 1) == ()
    assert AUCTION.legal_actions(AUCTION.view(dealt, None)) == ()
    assert AUCTION.why_illegal(dealt, Bid(True)).rule == "game.seat"


def test_a_choice_of_cards_is_checked_without_being_listed(monkeypatch):
    dealt = cheat.GAME.new(deck=DECK, dealer=2)
    assert len(cheat.GAME.legal_actions(dealt)) == 4_047
    monkeypatch.setattr(kit.Choose, "__iter__", None)
    hand = dealt.hands[0]
    assert cheat.GAME.why_illegal(dealt, cheat.Lay(0, hand[:-5:-1])) is None
    for cards in ((), hand[:5], hand[:1] * 2):
        assert "not open" in cheat.GAME.why_illegal(dealt, cheat.Lay(0, cards)).message
    assert cheat.GAME.why_illegal(dealt, cheat.Lay(0, "AD")).message.startswith("AD is not for")


def test_a_choice_knows_its_actions_though_they_name_other_cards_too():
    choice = kit.Choose(lambda seat, cards: scopa.Play(seat, "KS", cards), 0, DECK[:4], sizes=[2])
    assert all(action in choice for action in choice)
    assert scopa.Play(0, "QS", DECK[:2]) not in choice
    assert scopa.Play(0, "KS", DECK[3:5]) not in choice


@attrs.frozen
class Ask(kit.Action):
    says = "asks {other} for {rank} {how}"
    other: int
    rank: Rank
    how: Literal["nicely", "at once"]


@pytest.mark.parametrize(
    ("game", "typed", "action", "text"),
    [
        (scopa.GAME, "0:7♦ TAKES 4h, 3c.", scopa.Play(0, "7D", "3C 4H"), "0: 7D takes 3C 4H"),
        (scopa.GAME, "1: king of diamonds trails", scopa.Play(1, "KD"), "1: KD trails"),
        (AUCTION, "2: Bids  3 in Hearts", Bid(2, 3, Suit.HEARTS), "2: bids 3 in hearts"),
        (AUCTION, "2: bids 0 in clubs", Bid(2), "2: passes"),
    ],
)
def test_notation_is_read_as_typed_and_written_in_one_way(game, typed, action, text):
    assert (game.parse_action(typed), str(action)) == (action, text)


def test_a_rank_and_a_phrase_have_a_notation():
    class Asking(Auction, kit.Rules[State, Ask]):
        pass

    assert Asking().parse_action("0: asks 2 for q at once") == Ask(0, 2, Rank.QUEEN, "at once")
    assert str(Ask(0, 2, Rank.TEN, "nicely")) == "0: asks 2 for 10 nicely"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plays 2C", "must start with a seat"),
        ("0: leads 2C", "write '0: passes 3C 4H' or '0: plays 7D'"),
        ("0: plays 2X", "is not a card"),
        ("0: plays 2C 3C", "expected one card"),
    ],
)
def test_other_text_is_refused_with_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        hearts.GAME.parse_action(text)


def state_with(**fields):
    return attrs.make_class("State", fields, (kit.BaseState,), frozen=True, slots=True)


def game_with(state=State, action=Bid, **body):
    class Base(kit.Rules[state, action]):
        setup, choices, play = Auction.setup, Auction.choices, Auction.play

    return type("Game", (Base,), {"NAME": "game", "PLAYERS": (4,), **body})()


def action_with(says, kind=Card):
    body = {"says": says, "__annotations__": {"card": kind}}
    return attrs.frozen(type("Play", (kit.Action,), body))


def annotated(kind, value):
    body = {"hands": value, "__annotations__": {"hands": kind}}
    return attrs.frozen(type("State", (kit.BaseState,), body))


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: kit.zone(seen_by="everyone"), "unknown value 'everyone'.* all, nobody, owner"),
        (lambda: kit.ZoneKind("pile", seen_by="everyone"), "unknown value 'everyone'"),
        (lambda: kit.ZoneKind("pile", per="player"), "unknown value 'player'"),
        (lambda: kit.ZoneKind("pile", spread="yes"), "True or False"),
        (lambda: kit.ZoneKind("pile", showing=-1), "showing must be"),
        (lambda: kit.zone(seen_by="owner"), 'per="seat"'),
        (lambda: kit.zone(seen_by="all", per="row"), "places=7"),
        (lambda: kit.zone(seen_by="all", places=7), 'per="row"'),
        (lambda: state_with(deal=attrs.field(default=0)), "hides a method"),
        (lambda: state_with(trump=attrs.field()), "needs a value to start with"),
        (lambda: game_with(annotated(kit.Pile, kit.zone(per="seat", seen_by="all"))), "must be a"),
        (lambda: game_with(annotated(kit.Pile, ())), r"must be a Pile = zone"),
        (lambda: game_with(type("Bare", (State,), {})), "with @attrs.frozen"),
        (lambda: game_with(action=guessing.Guess), "must subclass kit.Action"),
        (lambda: game_with(action=action_with("plays {crad}")), "no field"),
        (lambda: game_with(action=action_with("plays")), "must say its card"),
        (lambda: game_with(action=action_with("{card}", str)), "must be a Card"),
        (lambda: game_with(PLAYERS=4), "must be table sizes"),
        (lambda: game_with(PLAYERS=None), "needs its table sizes"),
        (lambda: game_with(VARIANTS=[]), "must be a kit.Catalog"),
        (lambda: game_with(setup=lambda self, s: s).new(seed=1), "must declare it"),
    ],
)
def test_a_mistyped_declaration_is_refused_at_once(declare, cause):
    with pytest.raises(SetupError, match=cause):
        declare()


def test_a_mistyped_call_is_refused_at_once():
    with pytest.raises(FormatError, match="'0: slpa' is not an action"):
        game_with(CALLS=("slpa",))


def test_a_games_own_legal_actions_have_the_say():
    class OnlyHigher(guessing.HigherLower):
        def legal_actions(self, state, seat=None):
            return super().legal_actions(state, seat)[:1]

    game = OnlyHigher()
    dealt = game.new(seed=1, dealer=1)
    assert game.offers(dealt, 0) == (guessing.Guess(0, True),)
    assert game.why_illegal(dealt, guessing.Guess(0, False))


def counting(name_of_game):
    @attrs.frozen
    class Counting(Variant):
        game, name = name_of_game, "counting"

        def start_tally(self, players):
            return (0,)

        def next_tally(self, tally, before, action):
            assert before.seat is None
            return (tally[0] + 1,) if tally[0] < 2 else "many"

        def state_invariants(self):
            return {"counting.few": lambda state: dict(state.tallies)["counting"] < (2,)}

        def step_invariants(self):
            return {"counting.never": lambda before, action, after: False}

    return Counting()


def test_a_variant_gets_tallies_invariants_and_checked_answers():
    cardrules.add_game(AUCTION.definition())
    variant = counting("auction")
    one = after(AUCTION, AUCTION.new(seed=1, variants=[variant]), "0: passes")
    two = after(AUCTION, one, "1: passes")
    assert AUCTION.view(two, None).tallies == (("counting", (2,)),)
    assert (AUCTION.violations(one), AUCTION.violations(two)) == ((), ("counting.few",))
    assert AUCTION.step_violations(one, Bid(1), two) == ("counting.never",)
    assert cardrules.loads(cardrules.dumps(one), variants=[type(variant)]) == one
    with pytest.raises(HookError, match="'counting' is broken: its next_tally"):
        after(AUCTION, two, "2: passes")


def test_a_state_of_its_own_needs_a_field_for_tallies():
    with pytest.raises(SetupError, match="needs a field 'tallies'"):
        guessing.DEFINITION.game.new(seed=1, variants=[counting("higher-lower")])


def test_turns_fills_the_luck_from_the_seed():
    game = eights.DEFINITION.game
    lucks = [game.new(seed=1).luck, game.new(seed=2).luck, game.new(deck=DECK).luck]
    assert len({"", *lucks}) == 4
    assert game.new(seed="1").luck == lucks[0]


def test_a_definition_takes_its_name_sizes_and_variants_from_its_rules():
    full = guessing.DEFINITION
    needed = "game", "state", "view", "actions", "zones", "layout"
    given = {key: getattr(full, key) for key in needed}
    short = kit.Definition(**given)
    assert (short.name, short.players, short.variants) == (full.name, full.players, full.variants)
    assert (hearts.DEFINITION.title, hearts.GAME.variant_names()) == ("Hearts", ("one-deal",))


def test_exposed_may_be_a_function_of_the_state_alone():
    definition = attrs.evolve(guessing.DEFINITION, exposed=lambda state: DECK[:1])
    assert attrs.evolve(definition).exposed("a state", 1) == DECK[:1]


def test_a_secret_action_is_told_without_its_cards():
    cardrules.add_game(hearts.DEFINITION)
    dealt = hearts.GAME.new(deck=DECK, dealer=3)
    action = hearts.Pass(0, dealt.hands[0][:3])
    events = hearts.GAME.step(dealt, action)[1]
    assert str(hearts.DEFINITION.seen(action, events, 1)) == "0: passes ?? ?? ??"
    assert narration.tell(action, events, ["Anna"]) == "Anna passes three cards."
    own = narration.tell(action, events, ["Anna"], before=hearts.GAME.view(dealt, 0))
    assert own == "Anna passes three cards. Face down: AC 2C 3C."
