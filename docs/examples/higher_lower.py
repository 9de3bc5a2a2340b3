from typing import Any, Literal

import attrs

from cardrules import kit


@attrs.frozen
class Guess(kit.Action):
    says = "{word}"
    word: Literal["higher", "lower"]


@attrs.frozen
class State(kit.BaseState):
    stock: kit.Pile = kit.zone(seen_by="nobody")
    pile: kit.Pile = kit.zone(seen_by="all")
    right: tuple[int, ...] = kit.each(0)


class HigherLower(kit.Rules[State, Guess]):
    NAME = "higher-lower"
    TITLE = "Higher or Lower"
    PLAYERS = range(2, 7)

    def setup(self, s: State) -> State:
        return s.move("flip", s.stock, s.pile, 1)

    def choices(self, s: State, seat: int) -> list[Guess]:
        return [Guess(seat, "higher"), Guess(seat, "lower")]

    def play(self, s: State, guess: Guess) -> State:
        s, seat = s.move("flip", s.stock, s.pile, 1), guess.seat
        rise = s.pile[0].rank - s.pile[1].rank
        if rise > 0 if guess.word == "higher" else rise < 0:
            s = s.replace(right=kit.replaced(s.right, seat, s.right[seat] + 1))
        return s.turn_to(s.left(seat)) if s.stock else s.end()

    def scores(self, s: State) -> tuple[int, ...]:
        return s.right


def upgrade(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """Read the JSON of the game's first version too."""
    if "higher" in data:
        data["word"] = {True: "higher", False: "lower"}[data.pop("higher")]
    if "cards" in data:
        data["right"] = data.pop("cards")
        data.setdefault("stock", [None] * (52 - len(data["pile"])))
    return data


GAME = HigherLower()
DEFINITION = GAME.definition(upgrade=upgrade)
