"""Names the corners of the host's window that a game met."""

_AT_ONCE = ["repeated", "void", "wrong", "game.over", "snap.out", "snap.call", "snap.turn"]
MUST_FIRE = [
    *(f"answered at once: {said}" for said in [*_AT_ONCE, "host.repeated"]),
    *(f"answered at the close: {said}" for said in ["won", "tied", "wrong", "late", "host.stale"]),
    *(f"answered afterwards: {said}" for said in ["won", "late", "repeated", "host.stale"]),
    "a shout arrives at the deadline",
    "a shout joins a millisecond before the deadline",
    "a shout joins with a time that is not believed",
    "a shout joins with no time",
    "the window closes early",
    "a tie adds its most to the window",
    "the first to arrive is not in the first action",
    "several actions",
    "a flip is made at once",
    "a flip is made after a wait",
    "a flip is made for a silent seat",
]


def _is_flip(text):
    return text.endswith(": flip")


def _joins(arrival, reply, deadline, timing):
    """The corners met by a shout that waits in the window."""
    age = arrival["age"]
    if deadline == age + 1:
        yield "a shout joins a millisecond before the deadline"
    if "at_ms" not in arrival:
        yield "a shout joins with no time"
    elif arrival["at_ms"] < age - timing["window_ms"]:
        yield "a shout joins with a time that is not believed"
    if reply["deadline"] == age + timing["window_ms"] + 1_000:
        yield "a tie adds its most to the window"


def _race(step, replies, timing):
    actions = replies["actions"]
    flipped = any(map(_is_flip, actions))
    deadline, passed, joined, asked = None, False, [], False
    for arrival, reply in zip(step["arrivals"], replies["arrivals"], strict=True):
        text = arrival.get("action", "")
        flips, closes = _is_flip(text), reply["passed"] and not passed
        shouts = bool(text) and not flips
        if not closes:
            when = "afterwards" if passed else "at once"
            yield from (f"answered {when}: {said}" for _, said in reply["answers"])
        if shouts and deadline == arrival["age"]:
            yield "a shout arrives at the deadline"
        if shouts and closes and joined and arrival["age"] < deadline:
            yield "the window closes early"
        if shouts and not reply["answers"]:
            joined.append(text)
            yield from _joins(arrival, reply, deadline, timing)
        if flips and flipped and not reply["answers"]:
            asked = True
            yield "a flip is made at once" if closes else "a flip is made after a wait"
        deadline, passed = reply["deadline"], reply["passed"]
    yield from (f"answered at the close: {said}" for _, said in replies["answers"])
    if flipped and not asked:
        yield "a flip is made for a silent seat"
    if joined and joined[0] not in actions[0]:
        yield "the first to arrive is not in the first action"
    if len(actions) > 1:
        yield "several actions"


def fired(request, reply):
    for step, replies in zip(request["steps"], reply["steps"], strict=True):
        yield from _race(step, replies, request["timing"])
