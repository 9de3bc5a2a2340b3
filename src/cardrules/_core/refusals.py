"""The refusals that every game shares, in the order in which they are tried."""

from .english import SAY
from .errors import show
from .rule_ids import rule
from .values import Outcome, Refusal, refuse


@rule("game.over")
def game_over(outcome: Outcome | None) -> Refusal | None:
    """Nothing may be done once the game has ended."""
    return None if outcome is None else refuse("game.over", SAY("game.over"))


@rule("game.action")
def foreign_action(action: object) -> Refusal:
    """A game takes only its own actions."""
    sentence = "game.action.text" if isinstance(action, str) else "game.action"
    return refuse("game.action", SAY(sentence, action=show(action)))


@rule("game.seat")
def unknown_seat(seat: int, players: int) -> Refusal | None:
    """Only a seat that was dealt in may act."""
    if type(seat) is int and 0 <= seat < players:
        return None
    return refuse("game.seat", SAY("game.seat", seat=show(seat), last=players - 1))


def common_refusal(
    outcome: Outcome | None, players: int, action: object, kinds: tuple[type, ...]
) -> Refusal | None:
    """Refuse any action once the game is over, one of none of these kinds, and an unknown seat."""
    if not isinstance(action, kinds):
        return game_over(outcome) or foreign_action(action)
    return game_over(outcome) or unknown_seat(getattr(action, "seat", 0), players)
