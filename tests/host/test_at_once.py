"""Several seats that decide at once, actions made face down, choices of cards, and luck."""

import attrs
import pytest
from more_games import hearts

from cardrules import DECK, Card, add_game, bots, host, kit, records
from tests.host.driving import Driver, results, run, update_for
from tests.plugins.strangers import swapping


def choosing(driver, seat, position=0, now=0):
    """Send the seat's first cards, as few as it may."""
    [choice] = update_for(driver.table, seat).choices
    act = host.Act(position, choice.action(choice.cards[: choice.sizes[0]]))
    return results(driver.send(seat, act, now))


@pytest.mark.parametrize(("game", "sizes"), [("hearts", (3,)), ("cheat", (1, 2, 3, 4))])
def test_a_choice_of_cards_is_sent_as_one(game, sizes):
    table = host.new(game)
    update = update_for(table, table.state.turn)
    [choice] = update.choices
    assert (update.legal, choice.sizes) == ((), sizes)
    assert sorted(choice.cards) == sorted(update.view.hands[update.view.seat])
    assert host.loads(host.dumps(update)) == update and len(host.dumps(update)) < 4_000


def test_a_pass_is_known_only_to_its_maker_in_the_mail_the_scene_and_a_recap():
    driver = Driver(host.new("hearts", scenes=True, secret=1))
    cards = [str(card) for card in sorted(driver.table.state.hands[2])[:3]]
    choosing(driver, 2)
    recaps = [update_for(driver.table, seat, recap=True) for seat in (0, 1, 2, 3, None)]
    for update in [*(mail.message for mail in driver.mail), *recaps]:
        text = host.dumps(update)
        assert [card in text for card in cards] == [update.view.seat == 2] * 3
    assert driver.mail[0].message.played[0].action == kit.Hidden(2, "passes ?? ?? ??")
    assert str(driver.mail[2].message.played[0].action) == f"2: passes {' '.join(cards)}"


def test_a_decision_stays_open_while_the_others_make_theirs_and_is_made_once():
    driver = Driver(host.new("hearts", secret=1))
    [choice] = update_for(driver.table, 3).choices
    for seat in (3, 0, 2):
        assert choosing(driver, seat) == {}
        driver.table = host.resume(host.save(driver.table))
    again = host.Act(0, choice.action(choice.cards[3:6]))
    assert results(driver.send(3, again, 0)) == {3: "host.stale"}
    assert choosing(driver, 1) == {} and len(hearts.GAME.to_act(driver.table.state)) == 1


@pytest.mark.parametrize("players", [3, 4])
def test_a_late_doubt_never_hits_the_next_claim(players):
    last = players - 1
    driver = Driver(host.new("cheat", players=players, dealer=last, secret=1))
    assert choosing(driver, 0) == {} and driver.send(2, host.Act(1, "doubts"), 0) == []
    assert results(driver.send(1, host.Act(1, "doubts"), 0)) == {1: "host.stale"}
    assert choosing(driver, 1, position=2) == {}
    assert results(driver.send(last, host.Act(1, "doubts"), 0)) == {last: "host.stale"}


def test_the_others_decisions_do_not_lengthen_a_turn_and_a_leaver_decides_at_once():
    driver = Driver(host.new("hearts", timing=host.Timing(turn_ms=10_000), secret=1))
    choosing(driver, 0, now=9_000)
    driver.send(2, host.Resign(0), 9_500)
    assert (driver.table.position, driver.deadline) == (2, 10_000)
    driver.tick(10_000)
    assert 2 in driver.table.resigned and driver.table.position in (4, 5)
    assert driver.deadline == 20_000


@pytest.mark.parametrize("setup", ["deck", "start"])
def test_given_a_deck_or_a_start_later_shuffles_come_from_the_secret_and_are_recorded(setup):
    given = DECK if setup == "deck" else hearts.GAME.new(deck=DECK)
    record, hands = records.Record("hearts", **{setup: given}), set()
    for secret in (1, 2):
        table = host.from_record(record, bots=dict.fromkeys(range(4), "random"), secret=secret)
        table = next(step.table for _, step in run(table) if step.table.position == 56)
        kept = records.loads(records.dumps(host.to_record(table)))
        assert records.replay(kept) == table.state == host.resume(host.save(table)).state
        assert host.resume(host.save_parts(table)) == table  # though the deal has passed on
        assert host.take_back(table).state == records.replay(kept, 55)
        hands.add(tuple(table.state.hands[0]))
    assert len(hands) == 2


def test_a_pass_that_is_made_card_by_card_keeps_the_others_decisions_open():
    add_game(swapping.DEFINITION)
    driver = Driver(host.new("swapping", secret=1))
    first = [update_for(driver.table, seat).legal for seat in range(4)]
    for seat in (2, 0, 3, 1):
        assert driver.send(seat, host.Act(0, first[seat][0]), 0) == []
        assert driver.mail[-1].message.story == (f"Seat {seat}: gives ??.",)
        assert results(driver.send(seat, host.Act(0, first[seat][1]), 0)) == {seat: "host.stale"}


def test_a_bots_thought_is_used_once_in_a_pass_that_is_made_card_by_card():
    add_game(swapping.DEFINITION)
    table = Driver(host.new("swapping", bots={1: "random"}, secret=1)).table
    thoughts = host.think(table)
    for _ in range(2):
        table = host.tick(table, now_ms=1_000, thoughts=thoughts).table
        assert (table.position, table.thinking) == (1, True)


def test_a_seat_that_is_asked_again_after_an_open_action_opens_a_new_decision():
    definition = attrs.evolve(swapping.DEFINITION, conceal=lambda action, events: None)
    state = definition.game.new(seed=1)
    action = definition.game.legal_actions(state, 0)[0]
    assert not definition.same_decision(state, action, definition.game.apply(state, action))


def test_bots_play_a_game_whose_turn_stands_still_while_several_decide():
    class Still(swapping.Swapping):
        def move(self, s, a):
            after, events = super().move(s, a)
            return attrs.evolve(after, turn=s.turn) if any(after.owed) else after, events

    add_game(attrs.evolve(swapping.DEFINITION, game=Still()))
    record = bots.play_game("swapping", [bots.MonteCarlo(steps=50)] * 4, seed=1, max_steps=9)
    assert [action.seat for action in record.actions[:8]] == [0, 0, 1, 1, 2, 2, 3, 3]


@attrs.frozen
class Discard(kit.Action):
    says = "discards {cards}"
    cards: tuple[Card, ...]


@attrs.frozen
class Hands(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    stock: kit.Pile = kit.zone(seen_by="nobody")


class Shedding(kit.Rules[Hands, Discard]):
    """Discard up to two cards of three, or else four, which nobody ever has."""

    NAME, PLAYERS = "shedding", (2,)

    def setup(self, s):
        return s.deal("deal", s.stock, s.hands, 3)

    def choices(self, s, seat):
        return [kit.Choose(Discard, seat, s.hands[seat], sizes=n) for n in ([0, 1, 2], [4])]

    def play(self, s, action):
        s = s.move("discard", s.hands[action.seat], s.stock, action.cards)
        return s.turn_to(s.left(action.seat)) if all(s.hands) else s.end()


def test_a_choice_of_no_cards_is_an_action_and_one_of_too_many_is_none():
    add_game(Shedding().definition())
    driver = Driver(host.new("shedding", dealer=1, timing=host.Timing(turn_ms=5), secret=1))
    update = update_for(driver.table, 0)
    assert [choice.sizes for choice in update.choices] == [(1, 2)]
    assert list(map(str, update.legal)) == ["0: discards nothing"]
    assert driver.send(0, host.Act(0, "discards nothing"), 0) == []
    *_, (_, step) = run(driver.table)
    assert step.finished.actions[0] == Discard(0, ()) and len(step.finished.actions) > 3


def test_a_field_named_luck_that_is_no_text_is_left_to_its_game():
    state = attrs.make_class("State", {"luck": attrs.field(type=int, default=0)})
    assert hearts.DEFINITION.has_luck and not attrs.evolve(hearts.DEFINITION, state=state).has_luck
