"""The shouts at one position of Snap, and how long to wait for more before judging them."""

from collections.abc import Iterable

from cardrules import snap

GRACE_MS = 150
"""How long after the first shout others are still heard."""
REACH_MS = 600
"""How long a person has between the word and the touch, in either order."""
_LONGEST_TIE_MS = 2_000


def touch_name(state: snap.State | snap.View) -> str | None:
    """``slap`` or ``grab``, if a call needs a touch to win."""
    by_hand = snap.variants.Slap | snap.variants.Grab
    return next((rule.name for rule in state.variants if isinstance(rule, by_hand)), None)


class Race:
    """Times are milliseconds since the position appeared. The bots' shouts are known ahead."""

    def __init__(self, state: snap.State, planned: Iterable[snap.Shout]) -> None:
        self._planned = list(planned)
        self._said: list[snap.Shout] = []
        self._touched: dict[int, int] = {}
        self._needs_touch = touch_name(state) is not None
        self._touch_says = "snap" if "snap" in state.words else None
        ties = [rule.within_ms for rule in state.variants if isinstance(rule, snap.variants.Tie)]
        self._grace = GRACE_MS + min(sum(ties), _LONGEST_TIE_MS)

    def shout(self, seat: int, word: str, now_ms: int) -> None:
        self._said.append(snap.Shout(seat, word, at_ms=now_ms))

    def touch(self, seat: int, now_ms: int) -> None:
        self._touched.setdefault(seat, now_ms)

    def begun(self, now_ms: int) -> bool:
        """Whether anybody has shouted or touched by now."""
        heard = any(shout.at_ms <= now_ms for shout in self._planned)
        return heard or bool(self._said or self._touched)

    def closes_ms(self) -> int | None:
        """When to judge; ``None`` if nobody is going to shout."""
        spoken = {shout.seat: shout.at_ms for shout in reversed(self._said)}
        finished = [self._finish(shout) for shout in self._planned]
        halfway = []
        for seat in {*spoken, *self._touched}:
            times = [given[seat] for given in (spoken, self._touched) if seat in given]
            if self._needs_touch and len(times) == 1:
                halfway.append(times[0])
            else:
                finished.append(max(times))
        if halfway:
            return min(halfway) + max(REACH_MS, self._grace)
        return min(finished) + self._grace if finished else None

    def close(self) -> list[snap.Shout]:
        """Take out the shouts made by closing time. A touch with no word says ``snap``."""
        closes = self.closes_ms() or 0
        shouts = [shout for shout in self._planned if shout.at_ms <= closes]
        self._planned = [shout for shout in self._planned if shout.at_ms > closes]
        for seat, at_ms in self._touched.items():
            if self._touch_says and all(shout.seat != seat for shout in self._said):
                self.shout(seat, self._touch_says, at_ms)
        shouts += [
            snap.Shout(
                said.seat, said.word, at_ms=said.at_ms, touch_ms=self._touched.get(said.seat)
            )
            for said in self._said
        ]
        self._said, self._touched = [], {}
        return shouts

    def _finish(self, shout: snap.Shout) -> int:
        return max(shout.at_ms, shout.touch_ms or 0) if self._needs_touch else shout.at_ms
