"""Snap's own questions, in its notation."""

from cardrules import snap


def verdict(state, call):
    """Whether the call "wins", is "wrong" or is "void"."""
    return snap.verdict(state, snap.parse_action(call)).kind


def shout(seat, word, at_ms, touch_ms=None):
    return snap.Shout(seat, word, at_ms=at_ms, touch_ms=touch_ms)


def judged(state, *shouts):
    """The actions in notation, and each shout's result."""
    judgement = snap.judge(state, shouts)
    return [str(action) for action in judgement.actions], list(judgement.results)
