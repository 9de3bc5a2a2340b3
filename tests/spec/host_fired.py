"""Names the corners of the host's rules that a game met."""

from tests.spec.host_steer import RANGES, grace_after

_AT_ONCE = ["repeated", "void", "wrong", "late", "game.over", "snap.out", "snap.call", "snap.turn"]
MUST_FIRE = [
    *(f"answered at once: {said}" for said in [*_AT_ONCE, "host.repeated"]),
    *(f"answered at the close: {said}" for said in ["won", "tied", "wrong", "late", "host.stale"]),
    *(f"answered afterwards: {said}" for said in ["won", "late", "repeated", "host.stale"]),
    *(f"{name} is at its {end}" for name in RANGES for end in ("least", "most")),
    "a shout arrives at the deadline",
    "a shout joins a millisecond before the deadline",
    "a shout joins with a time that is not believed",
    "a shout joins with a time that is believed, over a second before it arrived",
    "a shout joins with no time",
    "a claim holds the window open",
    "a claim holds the window open as long as it may",
    "a later claim holds the window open",
    "the window closes early",
    "a tie adds its most to the window",
    "the first to arrive is not in the first action",
    "several actions",
    "a flip is made at once",
    "a flip is made after a wait",
    "a flip is made for a silent seat",
    "the grace excuses a call after a flip",
    "the grace excuses a call that arrives after it",
    "the grace excuses a call in its last millisecond",
    "the grace excuses a seat twice",
    "a seat that has had its free call pays within the grace",
    "a wrong call as the grace ends is paid for",
    "the clock goes back",
]


def _is_flip(text):
    return text.endswith(": flip")


def _joins(arrival, deadline, before, opened, timing):
    """The corners met by a shout that waits in the window. ``before`` is the deadline till then."""
    age, window_ms = arrival["age"], timing["window_ms"]
    ago = age - max(0, arrival.get("at_ms", age))
    yield "a shout joins a millisecond before the deadline", before == age + 1
    yield "a shout joins with no time", "at_ms" not in arrival
    yield "a shout joins with a time that is not believed", ago > window_ms
    yield (
        "a shout joins with a time that is believed, over a second before it arrived",
        1_000 < ago <= window_ms,
    )
    yield "a tie adds its most to the window", ago > 0 and deadline == age + window_ms + 1_000
    longest = deadline == opened + timing["react_ms"] + window_ms
    yield "a claim holds the window open", ago < 0 and deadline == age - ago + window_ms
    yield (
        "a claim holds the window open as long as it may",
        -ago > timing["react_ms"] > 0 and longest,
    )
    yield "a later claim holds the window open", opened < age and deadline > before


def _position(step, replies, timing, grace_ms, flipped):
    """Each corner with whether it was met, given the grace with which the position began."""
    actions = step["actions"]
    flips = any(map(_is_flip, actions))
    deadline, passed, joined, excused, asked = None, False, [], [], False
    for arrival, reply in zip(step["arrivals"], replies, strict=True):
        age, text = arrival["age"], arrival.get("action", "")
        closes = reply["actions"] and not passed
        shouts = bool(text) and not _is_flip(text)
        said = [said for _, said in reply["answers"]]
        when = "at the close" if closes else "afterwards" if passed else "at once"
        yield from ((f"answered {when}: {each}", True) for each in said if not (closes and text))
        yield "the clock goes back", "back_ms" in arrival
        yield "a shout arrives at the deadline", shouts and deadline == age
        yield "the window closes early", shouts and closes and joined and age < deadline
        made = min(age, max(0, arrival.get("at_ms", age), age - timing["window_ms"]))
        seat = text.partition(":")[0]
        if shouts and when == "at once" and said == ["late"]:
            yield "the grace excuses a call after a flip", flipped
            yield "the grace excuses a call that arrives after it", age >= grace_ms
            yield "the grace excuses a call in its last millisecond", made == grace_ms - 1
            yield "the grace excuses a seat twice", seat in excused
            excused.append(seat)
        if shouts and not said:
            joined.append(arrival)
            yield from _joins(arrival, reply["deadline"], deadline, joined[0]["age"], timing)
            wrong = any([int(seat), "wrong"] in later["answers"] for later in replies[-1:])
            pays = wrong and seat in excused and made < grace_ms
            yield "a seat that has had its free call pays within the grace", pays
            yield "a wrong call as the grace ends is paid for", wrong and made == grace_ms > 0
        if _is_flip(text) and flips and not said:
            asked = True
            yield "a flip is made at once" if closes else "a flip is made after a wait", True
        deadline, passed = reply["deadline"], bool(reply["actions"])
    yield "a flip is made for a silent seat", flips and not asked
    overtaken = joined and joined[0]["action"] not in actions[0]
    yield "the first to arrive is not in the first action", overtaken
    yield "several actions", len(actions) > 1


def fired(request, reply):
    timing, grace_ms, flipped = request["timing"], 0, False
    for name, (least, _, most) in RANGES.items():
        if timing[name] in (least, most):
            yield f"{name} is at its {'least' if timing[name] == least else 'most'}"
    for step, replies in zip(request["steps"], reply["steps"], strict=True):
        yield from (
            name for name, met in _position(step, replies, timing, grace_ms, flipped) if met
        )
        ages = [
            arrival["age"]
            for arrival, each in zip(step["arrivals"], replies, strict=True)
            if each["actions"]
        ]
        if ages:
            grace_ms = grace_after(grace_ms, step["actions"], ages[0], timing)
            flipped = _is_flip(step["actions"][0])
