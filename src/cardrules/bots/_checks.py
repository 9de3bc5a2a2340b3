"""Checks on what callers hand to bots."""

from reprlib import repr as brief

from .. import SetupError, snap, snitchems


def check_count(value: object, name: str) -> None:
    if type(value) is not int or value < 1:
        raise SetupError(f"{name} must be a whole number from 1 up, not {brief(value)}")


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
