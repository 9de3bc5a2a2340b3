"""A game with a race, in real time: keys become moves and shouts, which the host judges."""

import string
from collections.abc import Mapping, Sequence

from rich.text import Text

from .... import SetupError, host
from ...._core.notation import without_seat
from ...._core.race import Race, Result
from .client import Client, fitted
from .look import Block, Look, beside
from .saving import Saver
from .session import Session
from .table import table

_GRACE_MS = 750
"""For how long a key still answers a race that has just ended. Without this, whoever came second
would be calling at a table with no match, and pay for it."""
_NOTE_MS = 2_000
_PATCHES = ("zxcasd", "mnblkj", "123we4", "098poi", "gfvtr5", "hyu76,", "./;'", "[]-=\\`")
"""A patch of the keyboard for each person. Q is in none: it quits."""
_KEYS = "".join(dict.fromkeys("".join(_PATCHES) + string.punctuation))


def call_keys(words: Mapping[int, Sequence[str]]) -> dict[str, tuple[int, str]]:
    """A key for each person's words. One person gets a letter of each; several get a patch each."""
    calls = [(seat, word) for seat, theirs in words.items() for word in theirs]
    if len(calls) > len(_KEYS):
        raise SetupError(f"{len(calls)} calls need more than the {len(_KEYS)} keys that there are")
    patches, keys = dict(zip(words, _PATCHES, strict=False)), dict[tuple[int, str], str]()
    for anywhere in (False, True):
        for seat, word in sorted(calls, key=lambda call: len(words) == 1 and " " not in call[1]):
            letters = word.rpartition(" ")[2] + string.digits
            choices = _KEYS if anywhere else letters if len(words) == 1 else patches.get(seat, "")
            if free := [key for key in choices if key in _KEYS and key not in keys.values()]:
                keys.setdefault((seat, word), free[0])
    return {keys[call]: call for call in calls}


class RaceClient(Client):
    def __init__(self, session: Session, saver: Saver, race: Race) -> None:
        super().__init__(session, saver)
        self._race, self._seen = race, session.updates[None]
        self._words: dict[int, tuple[str, ...]] = {}
        self._keys: dict[str, tuple[int, str]] = {}
        self._races: dict[int, tuple[int, int]] = {}
        """For each person, the last position that they raced at, and when it passed."""
        self._note_until = 0
        """Until when the note outlasts a new position, so that it can be read."""
        self._begun = False
        self.notice()
        self.pause()

    def pause(self) -> None:
        self.paused = not self.session.over

    def press(self, key: str) -> None:
        key, session = key.lower(), self.session
        if key == "q":
            self.done = True
        elif session.over or self.paused:
            self._press_at_rest(key)
        elif key == "escape":
            self.pause()
        elif key == " " and (turn := self._seen.view.turn) in session.people:
            session.send(turn, host.Act(self._seen.position, session.updates[turn].legal[0]))
        elif key == " ":
            self.tell_turn()
        elif key in self._keys:
            self._shout(*self._keys[key])

    def _press_at_rest(self, key: str) -> None:
        if key == "s":
            self.save()
        elif self.paused and key in (" ", "enter"):
            self.paused, self._begun, self.note = False, True, None
        elif key == "enter":
            self.deal_again()

    def _shout(self, seat: int, word: str) -> None:
        """The key is voice and hand at once, so it serves where a touch is needed too."""
        session, view, position = self.session, self._seen.view, self._seen.position
        if seat in self._races and session.updates[seat].legal and not self._race.contested(view):
            raced, ended = self._races[seat]
            position = raced if session.now - ended < _GRACE_MS else position
        if self._race.waits_for_all(view):
            self.note = lambda look: look.name(seat) + " has called, and waits for the others."
            self._note_until = 0
        took, call = session.now - session.shown_at, self._race.call(seat, word)
        session.send(seat, host.Act(position, call, at_ms=took, touch_ms=took))
        if self._race.tie_ms(view) is None:
            session.now += 1  # keys that are read together keep their order

    def notice(self) -> None:
        session, update, race = self.session, self.session.updates[None], self._race
        if update is not self._seen:
            callers = {p.action.seat for p in update.played if race.word(p.action) is not None}
            for seat in session.people:
                if seat in callers or race.contested(self._seen.view):
                    self._races[seat] = self._seen.position, session.now
            if session.over or session.now >= self._note_until:
                self.note = None
            self._seen = update
        words = {seat: race.words(update.view, seat) for seat in session.people}
        if words != self._words:
            self._words, self._keys = words, call_keys(words)
        while session.answers:
            match session.answers.pop(0):
                case host.Judged(position, _, Result.WRONG) if position < session.position:
                    pass  # the log tells it
                case host.Judged(result=Result.LATE | Result.VOID | Result.WRONG) as why:
                    rule = None if why.rule == "host.stale" else why.rule
                    self.tell(why.details or why.message, rule=rule)
                    self._note_until = session.now + _NOTE_MS
                case host.Refused() as why if not why.rule.startswith("host."):
                    self.tell(why.details or why.message, rule=why.rule)
                    self._note_until = 0

    def draw(self, look: Look) -> Block:
        bottom = self.message(look) + self._key_lines(look)
        room = look.rows - len(bottom) - 1
        if self.paused:  # the cards are put away, or a pause would be time to look for a match
            title = self.title(look, "paused" * self._begun)
            return fitted(look, [title, Text(), *self.rules(look, room - 1)], bottom)
        status = self.status(look)
        picture = table(look, self.update.view, room - max(1, len(status)) - 2)
        picture += status or [Text()] * (room - len(picture) > 1)
        top = [self.title(look), *picture, *self.log(look, room - len(picture))]
        return fitted(look, top, bottom)

    def _key_lines(self, look: Look) -> Block:
        session = self.session
        if session.over:
            return look.keys({"Enter": "next game", "s": "save", "q": "quit"})
        move = without_seat(session.updates[self._seen.view.turn].legal[0])
        keys = {"Space": move, "Esc": "pause, rules"}
        if self.paused:
            keys = {"Space": "go on" if self._begun else f"start, and then {move}", "s": "save"}
        calls = [self._call_keys(look, seat) for seat, words in self._words.items() if words]
        lines = look.flow(calls, 4) if len(calls) > 2 else [line for c in calls for line in c]
        return lines + look.keys(keys | {"q": "quit"})

    def _call_keys(self, look: Look, seat: int) -> Block:
        indent = max(look.name(one, "", 12).cell_len for one in self.session.people) + 2
        name = look.name(seat, "bold", 12)
        name.align("left", indent)
        keys = {key: word for key, (owner, word) in self._keys.items() if owner == seat}
        return beside([[name], look.keys(keys, indent)], 0)
