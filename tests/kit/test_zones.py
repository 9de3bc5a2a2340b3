"""Cards move through one function, which keeps track of who knows each."""

import json
import pickle
from collections import Counter
from random import Random

import attrs
import pytest

import cardrules
from cardrules import DECK, CardRulesError, CardSet, FormatError, SetupError, kit


@attrs.frozen
class Wait(kit.Action):
    says = "waits"


@attrs.frozen
class State(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    row: tuple[kit.Pile, ...] = kit.zone(per="row", places=2, seen_by="nobody")
    stock: kit.Pile = kit.zone(seen_by="nobody")
    crib: kit.Pile = kit.zone(seen_by="nobody", spread=True)
    lost: kit.Pile = kit.zone(seen_by="nobody", remembered=False)
    table: kit.Pile = kit.zone(seen_by="all")
    count: int = 0


class Bench(kit.Rules[State, Wait]):
    """Does whatever it is told to."""

    NAME = "bench"
    PLAYERS = (3,)

    def __init__(self, script=lambda s: s):
        self.script = script

    def setup(self, s):
        return s.deal("deal", s.stock, s.hands, 4, together=True)

    def choices(self, s, seat):
        return [Wait(seat)]

    def play(self, s, action):
        return self.script(s)


class TwoPacks(Bench):
    PACK = DECK * 2


GAME = Bench()
S = GAME.new(deck=DECK, dealer=2)  # seat 0 holds the aces, 1 the twos and 2 the threes


def known(state, zone, index=None, game=GAME):
    """A pile as each seat sees it, and then a spectator."""
    piles = [getattr(game.view(state, seat), zone) for seat in (0, 1, 2, None)]
    return [str(pile if index is None else pile[index]) for pile in piles]


def events(script):
    return Bench(script).step(S, Wait(0))[1]


def test_a_seat_remembers_what_it_passed():
    s = S.move("pass", S.hands[0], S.hands[1], "AS")
    assert known(s, "hands", 1) == ["AS ?? ?? ?? ??", "AS 2C 2D 2H 2S", *["?? ?? ?? ?? ??"] * 2]


def test_known_cards_come_first_so_that_their_place_tells_no_rank():
    s = S.move("pass", S.hands[2], S.hands[1], "3C")
    assert known(s, "hands", 1)[2] == "3C ?? ?? ?? ??"


def test_a_view_does_not_say_who_else_knows_a_card():
    peeked = S.show("peek", S.hands[0], "AS", to=1)
    assert known(peeked, "hands", 0)[1] == "AS ?? ?? ??"
    assert [GAME.view(peeked, seat) == GAME.view(S, seat) for seat in (0, 2, None)] == [True] * 3


@pytest.mark.parametrize("card", ["AS", "AC"])
def test_a_secret_choice_wipes_the_memory_of_those_who_did_not_see_it(card):
    s = S.show("show", S.hands[0], "AS").move("lay", S.hands[0], S.crib, card)
    assert known(s, "hands", 0)[1:] == ["?? ?? ??"] * 3
    assert known(s, "crib") == [card, "??", "??", "??"]


def test_a_whole_hand_is_no_choice_and_a_card_played_openly_wipes_nothing():
    s = S.show("show", S.hands[0], "AS").move("play", S.hands[0], S.table, "AC")
    assert known(s.move("lay", s.hands[0], s.crib), "crib")[3] == "AS ?? ??"


def test_the_order_of_a_hand_does_not_show_in_a_stack():
    s = S.show("show", S.hands[0], "AH").move("lay", S.hands[0], S.row[0])
    assert known(s, "row", 0) == ["AC AD AH AS", *["?? ?? ?? ??"] * 3]


def test_a_trump_lies_face_up_under_the_stock_until_it_is_drawn():
    s = S.move("trump", S.stock, S.stock, 1, face_up=True, under=True)
    assert set(known(s, "stock")) == {"?? " * 39 + "4C"}
    s = s.move("burn", s.stock, s.lost, 39).move("draw", s.stock, s.hands[1], 1)
    assert known(s, "hands", 1)[3] == "4C ?? ?? ?? ??"


def test_a_shuffle_and_a_zone_that_is_not_remembered_wipe_all_memory():
    s = S.move("lay", S.hands[0], S.row[0], face_up=True)
    assert set(known(s, "row", 0)) == {"AC AD AH AS"}
    assert set(known(s.shuffle(s.row[0]), "row", 0)) == {"?? ?? ?? ??"}
    assert set(known(s.move("drop", s.row[0], s.lost), "lost")) == {"?? ?? ?? ??"}


def test_of_two_copies_the_one_that_was_known_is_played():
    game = TwoPacks()
    s = game.new(deck=sorted(DECK * 2), dealer=2)  # seat 0 holds AC AC AD AD
    s = s.show("peek", s.hands[0], "AC", to=1).show("peek", s.hands[0], "AC", to=2)
    assert known(s.show("show", s.hands[0], "AC"), "hands", 0, game)[1:] == ["AC ?? ?? ??"] * 3
    s = s.move("play", s.hands[0], s.table, "AC")
    assert known(s, "hands", 0, game)[1:] == ["?? ?? ??"] * 3


def test_a_number_of_cards_from_a_hand_is_a_fair_draw_by_the_luck():
    lucks = [attrs.evolve(S, luck=str(number)) for number in range(400)]
    drawn = Counter(str(s.move("draw", s.hands[0], s.table, 1).table) for s in lucks)
    assert sorted(drawn) == ["AC", "AD", "AH", "AS"]
    assert all(70 < count < 130 for count in drawn.values())


def test_luck_comes_from_the_seed_moves_on_and_reaches_no_view():
    dealt = GAME.new(seed=1)
    deck = [card for seat in kit.clockwise(dealt.dealer, 3) for card in dealt.hands[seat]]
    same_deck = GAME.new(deck=[*deck, *dealt.stock], dealer=dealt.dealer)
    assert attrs.evolve(same_deck, luck=dealt.luck) == dealt
    once = dealt.shuffle(dealt.stock)
    others = [same_deck, once, GAME.sample_state(GAME.view(dealt, 0), seed=1)]
    assert len({dealt.luck, *(other.luck for other in others)}) == 4
    assert once.shuffle(once.stock).stock != once.stock != same_deck.shuffle(dealt.stock).stock
    assert not hasattr(GAME.view(dealt, 0), "luck")


def test_an_event_names_only_what_all_saw():
    def script(s):
        s = s.move("draw", s.stock, s.hands[0], 2).move("none", s.crib, s.table)
        s = s.move("flip", s.stock, s.table, 2).move("pay", s.hands[1], s.table, "2S", under=True)
        return s.show("peek", s.stock, 1, to=0).show("house.show", s.stock, 1)

    told = [(e.rule, str(e.target), e.count, kit.spell(e.cards), e.under) for e in events(script)]
    assert told == [
        ("bench.draw", "hands[0]", 2, "", False),
        ("bench.flip", "table", 2, "4H 4S", False),
        ("bench.pay", "table", 1, "2S", True),
        ("house.show", "stock", 1, "5C", False),
    ]
    assert str(Bench(script).apply(S, Wait(0)).table) == "4H 4S 2S"


def test_a_deal_goes_one_at_a_time_from_the_dealers_left_or_along_a_row():
    s = S.replace(dealer=0).deal("deal", S.stock, S.hands, 2).deal("deal", S.stock, S.row, 2)
    assert [str(hand)[12:] for hand in s.hands] == ["4H 5D", "4C 4S", "4D 5C"]
    assert list(map(str, s.row)) == ["5H 6C", "5S 6D"]


def dropped_last(s):
    s.move("flip", s.stock, s.table, 1)
    return s


def dropped_first(s):
    s.replace(count=1)
    return s.turn_to(1)


@pytest.mark.parametrize(
    ("script", "error", "cause"),
    [
        (dropped_last, CardRulesError, r"dropped it: .* s = s.move"),
        (dropped_first, CardRulesError, "dropped it"),
        (lambda s: None, CardRulesError, "play must return a state, not None"),
        (lambda s: s.move("x", s.hands[0], s.table, "KS"), CardRulesError, r"KS from hands\[0\]"),
        (lambda s: s.move("x", s.hands[0], s.table, "AS AS"), CardRulesError, "lacks it"),
        (lambda s: s.move("x", s.hands, s.table), TypeError, r"such as s.hands\[seat\]"),
        (lambda s: s.replace(stock=()), SetupError, "Cards go by move"),
        (lambda s: s.replace(cuont=1), SetupError, "Did you mean 'count'"),
        (lambda s: s.turn_to(3), SetupError, "the turn must be a seat"),
        (lambda s: s.at_once([]), SetupError, "needs a seat"),
        (lambda s: s.rule_out(s.hands[0], "AS KS"), CardRulesError, "rule out AS, which lies in"),
    ],
)
def test_a_slip_in_the_rules_is_named(script, error, cause):
    with pytest.raises(error, match=cause):
        events(script)


@pytest.mark.parametrize("read", [list, CardSet, lambda p: p[0], lambda p: p[:2], lambda p: 0 in p])
def test_a_view_cannot_be_read_where_it_is_hidden(read):
    hand = GAME.view(S, 0).hands[1]
    assert (len(hand), hand.known) == (4, (None,) * 4)
    with pytest.raises(CardRulesError, match=r"does not show the cards in hands\[1\]"):
        read(hand)


def test_sampling_keeps_out_what_was_ruled_out_even_where_few_ways_are_left():
    s = attrs.evolve(S, stock=(), table=DECK[12:])
    s = s.rule_out(s.hands[0], "3C 3D 3H 3S").rule_out(s.hands[1], DECK[:4] + DECK[8:12])
    assert {GAME.sample_state(GAME.view(s, None), seed=n).hands for n in range(20)} == {s.hands}
    s = s.move("draw", s.hands[2], s.hands[1], "3C")
    assert len({GAME.sample_state(GAME.view(s, None), seed=n).hands for n in range(20)}) > 10


def stirred(game, seed):
    """The states of a run of random movements."""
    random, s = Random(seed), game.new(seed=seed)
    for _ in range(30):
        piles = [*s.hands, *s.row, s.stock, s.crib, s.lost, s.table]
        source, target = random.choice([pile for pile in piles if pile]), random.choice(piles)
        cards = random.choice([None, 2, random.sample(source[:], min(2, len(source)))])
        face_up, under = random.random() < 0.3, random.random() < 0.3
        s = s.move("move", source, target, cards, face_up=face_up, under=under)
        yield s
        s = s.show("show", target, 1, to=random.choice([0, 1, None]))
        s = s.rule_out(source, CardSet(DECK[:8]) - CardSet(source) - CardSet(target))


@pytest.mark.parametrize("game", [GAME, TwoPacks()], ids=["one pack", "two packs"])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_moves_no_card_is_lost_and_views_are_sampled_and_stored(game, seed):
    cardrules.add_game(definition := game.definition())
    for s in stirred(game, seed):
        assert definition.pack_of(s) == tuple(sorted(game.PACK))
        views = [game.view(s, seat) for seat in (0, None)]
        assert [game.view(game.sample_state(v, seed=1), v.seat) for v in views] == views
        for value in (s, *views):
            assert cardrules.loads(cardrules.dumps(value)) == value
    assert pickle.loads(pickle.dumps((s, views))) == (s, views)


@pytest.mark.parametrize(
    ("seat", "changes", "cause"),
    [
        (..., {"stock": []}, "missing"),
        (..., {"stock": [None]}, "stock"),
        (..., {"row": [[]]}, "row"),
        (..., {"seen": {"stock": [1]}}, "for each of its cards"),
        (..., {"seen": {"hands[0]": [8, 0, 0, 0]}}, "a mask of seats"),
        (..., {"seen": {"sleeve": []}}, "no zone 'sleeve'"),
        (..., {"lacks": {"hands[0]": 1}}, "ruled out"),
        (..., {"waiting": [2, 1]}, "bench.waiting"),
        (..., {"sealed": [[1, "1: waits"]]}, "bench.sealed"),
        (..., {"type": "bench.view"}, "luck"),
        (0, {"stock": list(map(str, DECK[12:]))}, "no state gives it"),
        (0, {"stock": [None]}, "do not fit"),
        (0, {"seat": 1}, "no state gives it"),
    ],
)
def test_json_that_cannot_be_is_refused(seat, changes, cause):
    cardrules.add_game(GAME.definition())
    data = json.loads(cardrules.dumps(S if seat is ... else GAME.view(S, seat)))
    with pytest.raises(FormatError, match=cause):
        cardrules.loads(json.dumps(data | changes))


def test_a_state_and_a_view_never_stand_in_for_each_other():
    cardrules.add_game(GAME.definition())
    view = GAME.view(S, 0)
    with pytest.raises(FormatError, match=r"expected .*view"):
        cardrules.host.dumps(attrs.evolve(first_update(), view=S))
    for misuse in (lambda: GAME.view(view, 0), lambda: GAME.step(view, Wait(0))):
        with pytest.raises(TypeError, match="expected a state"):
            misuse()
    with pytest.raises(TypeError, match="expected a view"):
        GAME.sample_state(S, seed=1)


def first_update():
    table = cardrules.host.new("bench", seed=1)
    return cardrules.host.receive(table, 0, cardrules.host.Join(), now_ms=0).mail[0].message
