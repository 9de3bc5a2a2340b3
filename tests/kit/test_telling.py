"""What a game's own sentences say of actions that are made face down."""

import attrs
import pytest

from cardrules import DECK, Card, Rank, add_game, host, kit, narration


@attrs.frozen
class State(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    stock: kit.Pile = kit.zone(seen_by="nobody")
    bids: kit.Pile = kit.zone(seen_by="all")


@attrs.frozen
class Claim(kit.Action):
    says = "lays {card} as {rank}"
    card: Card
    rank: Rank


@attrs.frozen
class Bid(kit.Action):
    says = "bids {card}"
    sealed = True
    card: Card


class Claiming(kit.Rules[State, Claim | Bid]):
    NAME, PLAYERS = "claiming", (3,)

    def setup(self, s):
        return s.deal("deal", s.stock, s.hands, 1).at_once(range(3))

    def choices(self, s, seat):
        return [Claim(seat, s.hands[seat][0], Rank.JACK), Bid(seat, s.hands[seat][0])]

    def play(self, s, action):
        rule, target = ("bid", s.bids) if action.sealed else ("lay", s.stock)
        s = s.move(rule, s.hands[action.seat], target, action.card)
        return s if s.waiting else s.end()


def dealt(sentences):
    class Worded(Claiming):
        SENTENCES = sentences

    add_game(Worded().definition())
    return host.new("claiming", deck=DECK, dealer=2, names=["Anna", "Ben", "Cy"])


@pytest.mark.parametrize("id", ["lay", "claim.said"])
def test_a_sentence_has_the_fields_of_a_hidden_action_but_for_its_cards(id):
    table = dealt({id: "{seat:Name} calls {card:cards} a {rank}."})
    claim = Claim(0, "AC", Rank.JACK)
    own, other = (narration.tell_step(table.state, claim, table.names, seat=n) for n in (0, 1))
    assert own.startswith("Anna calls AC a J.") and other == "Anna calls ?? a J."


def test_sealed_actions_are_each_told_of_their_own_seat():
    table = dealt({"bid": "{seat:Name} bids {cards:cards}."})
    for seat in (2, 0, 1):
        step = host.receive(table, seat, host.Act(0, Bid(seat, DECK[seat])), now_ms=0)
        table = step.table
    assert {mail.message.story[0] for mail in step.mail} == {
        "Anna bids AC. Ben bids AD. Cy bids AH."
    }
