"""What a bot is, and the checks on what goes into one and what comes out."""

from typing import Any, Protocol

from .._core.definition import Definition
from .._core.errors import IllegalAction, show
from .._core.games import find_definition
from .._core.race import Race, Shout


class Bot(Protocol):
    """Any callable of this shape is a bot. Given the same view and seed, it should act alike."""

    def __call__(self, view: Any, /, *, seed: int | str) -> Any:
        """Decide for the view's seat.

        In a game of turns a bot is asked on its turn, and returns an action. In a game with a
        race it is asked at every position, and returns a :class:`~cardrules.kit.Shout` timed from
        when the position appeared, or ``None`` to keep quiet. Its flips are made for it.
        """


def game_of(view: Any) -> Definition:
    """The game of the view that a bot for any game is given."""
    if not isinstance(name := getattr(view, "game", None), str):
        raise TypeError(f"this bot takes a game's View, not {show(view)}")
    return find_definition(name)


def checked_shout(definition: Definition, race: Race, view: Any, shout: object) -> Shout:
    """What a bot returned for a view, if it is a legal shout of its own seat."""
    blame = f"the bot in seat {view.seat} returned"
    if not isinstance(shout, Shout):
        raise IllegalAction("game.action", f"{blame} {show(shout)}, not a Shout or None.")
    if shout.seat != view.seat:
        raise IllegalAction("game.seat", f"{blame} a shout for seat {show(shout.seat)}.")
    call = race.call(shout.seat, shout.word)
    if refusal := definition.game.why_illegal(view, call):
        raise IllegalAction(refusal.rule, f"{blame} an illegal shout: {refusal.message}")
    if race.word(call) is None:
        raise IllegalAction("game.action", f"{blame} a shout of {show(shout.word)}, no call.")
    return shout
