"""Checks on what callers hand to bots, and on what bots return."""

from operator import index
from reprlib import repr as brief
from typing import SupportsIndex

from .. import IllegalAction, SetupError, snap, snitchems


def check_count(value: object, name: str, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or index(value) < least:
        raise SetupError(f"{name} must be a whole number from {least} up, not {brief(value)}")


def check_number(value: object, name: str, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise SetupError(f"{name} must be a number from {low} to {high}, not {brief(value)}")


def seat_of(view: object, kind: type[snap.View] | type[snitchems.View]) -> int:
    """Whose view it is. A whole state is refused, since it shows the hidden cards."""
    if not isinstance(view, kind):
        raise TypeError(f"this bot takes a {kind.game}.View, not {brief(view)}")
    if view.seat is None:
        raise SetupError("a bot needs a seat's view, not a spectator's")
    return view.seat


def choices(view: snitchems.View) -> tuple[snitchems.Play, ...]:
    """The legal plays of a seat that must play."""
    seat = seat_of(view, snitchems.View)
    if seat != view.turn:
        why = "the game is over" if view.turn is None else f"it is seat {view.turn}'s turn"
        raise SetupError(f"seat {seat} has no play to choose: {why}")
    return snitchems.legal_actions(view)


def checked_shout(shout: object, seat: int, position: snap.State | snap.View) -> snap.Shout:
    """What a bot returned, if it is a legal shout of its own seat."""
    blame = f"the bot in seat {seat} returned"
    if not isinstance(shout, snap.Shout):
        raise IllegalAction("game.action", f"{blame} {brief(shout)}, not a Shout or None.")
    if shout.seat != seat:
        raise IllegalAction("game.seat", f"{blame} a shout for seat {brief(shout.seat)}.")
    if refusal := snap.why_illegal(position, snap.Call(seat, shout.word)):
        raise IllegalAction(refusal.rule, f"{blame} an illegal shout: {refusal.message}")
    return shout
