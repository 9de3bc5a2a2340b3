"""Cheat, for 3 to 6."""

from random import Random
from typing import Literal

import attrs

from cardrules import Card, Rank, Sentence, kit


@attrs.frozen
class Lay(kit.Action):
    says = "lays {cards}"
    cards: tuple[Card, ...]


@attrs.frozen
class Answer(kit.Action):
    says = "{word}"
    word: Literal["accepts", "doubts"]


@attrs.frozen
class State(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    pile: kit.Pile = kit.zone(seen_by="nobody", showing=0)
    laid: kit.Pile = kit.zone(seen_by="nobody", spread=True, hide_empty=True)
    layer: int = 0
    rank: Rank = Rank.ACE


class Cheat(kit.Rules[State, Lay | Answer]):
    NAME = "cheat"
    PLAYERS = range(3, 7)
    LOWEST_WINS = True
    SENTENCES = {
        "lay": "{seat:Name} lays {count:# card|# cards} face down.",
        "answer.said": "{seat:Name} {word}.",
        "true": "{seat:Name} doubts, but it was true: {cards:cards}.",
        "false": "{seat:Name} doubts, and it was a lie: {cards:cards}.",
        "take": "{owner:Name} takes the pile.",
        "due": "The rank to lay is {rank}.",
        "claim": "{seat:Name} claims {count:# card|# cards} of rank {rank}.",
        "zone.hands": "hand",
        "help.lay": "Lay one to four cards face down, as aces, then twos, and so on. You may lie.",
        "help.doubt": "A liar who is doubted takes the pile, and so does whoever doubts the truth. "
        "The first with no cards wins.",
    }

    def setup(self, s: State) -> State:
        return s.deal("deal", s.stock, s.hands)

    def choices(self, s: State, seat: int) -> list[Answer] | kit.Choose[Lay]:
        if s.laid:
            return [Answer(seat, "accepts"), Answer(seat, "doubts")]
        return kit.Choose(Lay, seat, s.hands[seat], sizes=[1, 2, 3, 4])

    def play(self, s: State, action: Lay | Answer) -> State:
        seat = action.seat
        if isinstance(action, Lay):
            s = s.move("lay", s.hands[seat], s.laid, action.cards).replace(layer=seat)
            return s.at_once(other for other in range(s.players) if other != seat)
        if action.word == "doubts":
            is_true = all(card.rank == s.rank for card in s.laid)
            hand = s.hands[seat if is_true else s.layer]
            s = s.move("true" if is_true else "false", s.laid, hand, face_up=True)
            s = s.move("take", s.pile, hand)
        elif s.waiting:
            return s
        s = s.move("accept", s.laid, s.pile).replace(rank=Rank(s.rank % 13 + 1))
        return s.turn_to(s.left(s.layer)) if s.hands[s.layer] else s.end()

    def status(self, s: State) -> list[Sentence]:
        return [
            self.say("claim" if s.laid else "due", seat=s.layer, count=len(s.laid), rank=s.rank)
        ]


def careful(view: State, *, seed: int | str) -> Lay | Answer:
    """Lies only when it must. Doubts what cannot be true, a last card, and now and then a guess."""
    seat = view.seat or 0
    hand = view.hands[seat]
    if view.laid:
        elsewhere = [card for pile in (*view.hands, view.pile) for card in pile.known if card]
        spare = 4 - len(view.laid) - sum(card.rank == view.rank for card in elsewhere)
        hunch = spare == 0 and Random(seed).random() < 0.3
        doubts = spare < 0 or hunch or not view.hands[view.layer]
        return Answer(seat, "doubts" if doubts else "accepts")
    due = [(view.rank + turn * view.players - 1) % 13 + 1 for turn in range(13)]
    least_needed = max(hand, key=lambda card: due.index(card.rank))
    return Lay(seat, tuple(card for card in hand if card.rank == view.rank) or (least_needed,))


GAME = Cheat()
DEFINITION = GAME.definition(
    bots={"random": "random", "search": "search", "careful": careful},
    default_bot="careful",
    learning=lambda dealt: kit.Learning(most_actions=2),
)
