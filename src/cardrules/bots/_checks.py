"""Checks on what callers hand to bots, and on what bots return."""

from reprlib import repr as brief

from .. import IllegalAction, snap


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
