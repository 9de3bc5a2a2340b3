"""The refusals that both games share, in the order in which they are tried."""

from .errors import show
from .rule_ids import rule
from .values import Outcome, Refusal


@rule("game.over")
def game_over(outcome: Outcome | None) -> Refusal | None:
    """Nothing may be done once the game has ended."""
    return None if outcome is None else Refusal("game.over", "The game is over.")


@rule("game.action")
def foreign_action(action: object, title: str) -> Refusal:
    """A game takes only its own actions."""
    hint = " Read text with parse_action first." if isinstance(action, str) else ""
    return Refusal("game.action", f"{show(action)} is not an action of {title}.{hint}")


@rule("game.seat")
def unknown_seat(seat: int, players: int) -> Refusal | None:
    """Only a seat that was dealt in may act."""
    if type(seat) is int and 0 <= seat < players:
        return None
    return Refusal("game.seat", f"There is no seat {show(seat)}: seats are 0 to {players - 1}.")
