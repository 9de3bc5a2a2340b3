"""Snap in real time: keys become flips and shouts."""

from rich.text import Text

from .... import host, snap
from .client import Client, fitted, largest
from .look import Block, Look, beside
from .saving import Saver
from .session import Session
from .snap_keys import call_keys
from .snap_table import has_shared_pile, table

_GRACE_MS = 750
"""For how long a key still answers a race that has just ended. Without this, whoever came second
would be calling at a table with no match, and pay for it."""
_NOTE_MS = 1_200
_RULES = (
    "Flip in turn. When two piles show the same rank, call first to win them.",
    'A wrong call makes your pile a pool. When a pile matches one, call "snap pool".',
    "The last player with cards wins.",
)
_SHARED_RULES = (
    "Flip in turn. When the pile shows a match, be the first to call, and win it.",
    'A wrong call costs a card. When the pile matches a pool, call "snap pool".',
    _RULES[-1],
)
_RESULTS = {
    snap.Result.LATE: "was too late, which costs nothing",
    snap.Result.VOID: 'can win nothing with "{word}" here, which costs nothing',
    snap.Result.WRONG: 'called "{word}" wrongly',
}


class SnapClient(Client):
    TITLE = "Snap"

    def __init__(self, session: Session, saver: Saver) -> None:
        super().__init__(session, saver)
        self._seen = session.updates[None]
        self._keys = call_keys(self._view, session.people)
        self._races: dict[int, tuple[int, int]] = {}
        """For each person, the last position that they raced at, and when it passed."""
        self._note_until = 0
        """Until when the note outlasts a new position, so that it can be read."""
        self._begun = False
        self.pause()

    @property
    def _view(self) -> snap.View:
        assert isinstance(self._seen.view, snap.View)
        return self._seen.view

    def pause(self) -> None:
        self.paused = not self.session.over

    def press(self, key: str) -> None:
        key = key.lower()
        if key == "q":
            self.done = True
        elif self.session.over or self.paused:
            self._press_at_rest(key)
        elif key == "escape":
            self.pause()
        elif key == " ":
            turn, people = self._view.turn, self.session.people
            seat = turn if turn is not None and turn in people else people[0]
            self.session.send(seat, host.Act(self._seen.position, snap.Flip(seat)))
        elif key in self._keys:
            self._shout(self._keys[key])

    def _press_at_rest(self, key: str) -> None:
        if key == "s":
            self.save()
        elif self.paused and key in (" ", "enter"):
            self.paused, self._begun, self.note = False, True, None
        elif key == "enter":
            self.deal_again()

    def _shout(self, call: snap.Call) -> None:
        """The key is voice and hand at once, so it serves for ``slap`` and ``grab`` too."""
        session, position = self.session, self._seen.position
        if call.seat in self._races and not snap.why_illegal(self._view, call):
            raced, ended = self._races[call.seat]
            wins = snap.verdict(self._view, call).kind is snap.Kind.WINS
            if session.now - ended < _GRACE_MS and not wins:
                position = raced
        took = session.now - session.shown_at
        session.send(call.seat, host.Act(position, call, at_ms=took, touch_ms=took))

    def notice(self) -> None:
        session, update = self.session, self.session.updates[None]
        if update is not self._seen:
            callers = {p.action.seat for p in update.played if isinstance(p.action, snap.Call)}
            for seat in session.people:
                if snap.matches(self._view) or seat in callers:
                    self._races[seat] = self._seen.position, session.now
            if session.over or session.now >= self._note_until:
                self.note = None
            self._seen = update
        while session.answers:
            mail = session.answers.pop(0)
            match mail.message:
                case host.Judged(_, word, result) if result in _RESULTS:
                    self.tell(f"Seat {mail.seat} {_RESULTS[result].format(word=word)}.")
                    self._note_until = session.now + _NOTE_MS
                case host.Refused(_, rule, message) if not rule.startswith("host."):
                    self.tell(message)
                    self._note_until = 0

    def draw(self, look: Look) -> Block:
        bottom = self.message(look) + self._key_lines(look)
        if self.paused:  # the cards are put away, or a pause would be time to look for a match
            rules = self.rules(look, _SHARED_RULES if has_shared_pile(self._view) else _RULES)
            top = [self.title(look, "paused" * self._begun), Text(), *rules]
            return fitted(look, top[: max(1, look.rows - len(bottom))], bottom)
        room = look.rows - len(bottom) - 1
        picture = largest(lambda size: table(look, self._view, size), room - 2)
        picture += [Text()] * (room - len(picture) > 3)
        top = [self.title(look), *picture, *self.log(look, room - len(picture))]
        return fitted(look, top, bottom)

    def _key_lines(self, look: Look) -> Block:
        session = self.session
        calls = [] if session.over else self._call_lines(look)
        if session.over:
            keys = {"Enter": "next game", "s": "save"}
        elif self.paused:
            keys = {"Space": "go on" if self._begun else "start, and then flip", "s": "save"}
            calls += [Text()] * (look.rows >= 20)
        else:
            keys = {"Space": "flip", "Esc": "pause"}
        rest = [[look.key(*pair)] for pair in (keys | {"q": "quit"}).items()]
        return calls + look.flow(rest, 2)

    def _call_lines(self, look: Look) -> Block:
        people = self.session.people
        names = [look.name(seat, "bold", 12) for seat in people]
        indent = max(name.cell_len for name in names) + 2
        lines = []
        for seat, name in zip(people, names, strict=True):
            name.align("left", indent)
            keys = [[look.key(key, c.word)] for key, c in self._keys.items() if c.seat == seat]
            lines += beside([[name], look.flow(keys, 2, indent)], 0)
        return lines
