"""A game of turns at a prompt: a move's number, a move, or a command."""

from rich.text import Text

from .... import CardRulesError, bots, host
from . import moves
from .client import Client, fitted
from .look import Block, Look
from .saving import Saver
from .session import Session
from .table import table

_MAX_TYPED = 200
_MOVE_ROWS = 3
_MANY = 8
"""With more moves than this, smaller cards make room for the list."""
_HOW = (
    "Type a move's number, the move as it is listed, or just its cards with yours first. "
    "Typing cards narrows a long list, and Tab turns its pages."
)


class TurnClient(Client):
    def __init__(self, session: Session, saver: Saver) -> None:
        super().__init__(session, saver)
        self._typed, self._position = "", session.position
        self._seat = session.people[0] if len(session.people) == 1 else None
        """Whose hand shows. Of several people, nobody's until the one in turn asks."""

    @property
    def _update(self) -> host.Update:
        return self.session.updates[self._seat]

    @property
    def _turn(self) -> int | None:
        return self._update.view.turn

    @property
    def _waiting(self) -> bool:
        """Whether a person is to play whose hand does not show yet."""
        return self._seat is None and self._turn in self.session.people

    def press(self, key: str) -> None:
        if self.paused:  # the rules are showing
            self.paused = False
        elif len(key) == 1:
            self._typed = (self._typed + key)[:_MAX_TYPED]
        else:
            typed, self._typed = self._typed, self._typed[:-1] if key == "backspace" else ""
            if key == "enter":
                self.note = None
                self._enter(typed.strip())

    def _enter(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case "q" | "quit" | "exit", "":
                self.done = True
            case "?" | "help" | "rules", "":
                self.paused = True
            case "s" | "save", name:
                self.save(name)
            case "u" | "undo", "":
                self.tell("Taken back." if self.session.undo() else "There is nothing to undo.")
            case "n" | "next", "" if self.session.over:
                self.deal_again()
            case "", _:
                if self._waiting:
                    self._seat = self._turn
            case _ if self.session.over:
                self.tell("The game is over.")
            case _ if self._seat is None or self._turn != self._seat:
                self.tell_turn(
                    "Press Enter to see the hand." if self._waiting else "Wait a moment."
                )
            case "h" | "hint", "":
                self._hint()
            case _:
                assert self._seat is not None
                self._play(line, self._seat)

    def _hint(self) -> None:
        view = self._update.view
        strongest = bots.find_bot(view.game, bots.bot_names(view.game)[-1])
        action = strongest(view, seed=self.session.position)
        number = next(n for n, listed in moves.numbered(self._update).items() if listed == action)
        self.note = lambda look: Text.assemble(
            f"Hint: move {number}, ", look.notation(moves.spelt(action)), ".", style="green"
        )

    def _play(self, line: str, seat: int) -> None:
        listed = moves.numbered(self._update)
        if line.isdecimal() and int(line) not in listed:
            self.tell(f"There is no move {line}: the last is {len(listed)}.", "red")
            return
        try:
            action = listed[int(line)] if line.isdecimal() else moves.read(line, self._update, seat)
        except CardRulesError as error:
            self.tell(f"That is no move or command: {error}. Type ? for help.", "red")
        else:
            self.session.send(seat, host.Act(self.session.position, action))

    def notice(self) -> None:
        if self.session.position > self._position:
            self.note = None
        self._position = self.session.position
        while self.session.answers:
            refused = self.session.answers.pop(0)
            assert isinstance(refused, host.Refused)
            self.tell(refused.details or refused.message, "red", refused.rule)
        if len(self.session.people) > 1 and self._seat != self._turn:
            self._seat = None

    def draw(self, look: Look) -> Block:
        update, title = self._update, self.title(look)
        if self.paused:
            rules = self.rules(look, look.rows - 3, "", _HOW)
            return fitted(look, [title, Text(), *rules], look.keys({"Any key": "back"}))
        prompt, status = self._prompt(look), self.status(look)
        message = self.message(look)[: max(1, look.rows // 3)]
        room = look.rows - len(prompt) - len(status) - 2
        wanted = _MANY if len(update.legal) > _MANY else _MOVE_ROWS
        picture = table(look, update.view, room - wanted - 2)
        room -= len(picture) + len(message) - 1
        rows = max(room - 3, min(room, _MOVE_ROWS), 2)
        listed = moves.listed(look, update, self._typed, self.page, rows)
        listed += [Text()] * (min(room - 1, _MOVE_ROWS) - len(listed))
        gap = [Text()] * (room - len(listed) > 2)
        log = self.log(look, min(4, room - len(listed) - len(gap)))
        if not self.session.log:
            log[-1:] = [Text("Type ? and Enter for the rules.", "italic")][: len(log)]
        return fitted(look, [title, *picture, *status, *log, *gap], listed + message + prompt)

    def _prompt(self, look: Look) -> Block:
        first = {"n": "next game"} if self.session.over else {"h": "hint"}
        keys = first | {"u": "undo", "s": "save", "?": "rules", "q": "quit"}
        if self.session.over or self._turn is None:
            asked = Text("Type a letter, then Enter")
        elif self._turn == self._seat:
            asked = Text("Your move: its number or cards, then Enter")
        else:
            doing = ", press Enter to see your hand" if self._waiting else " is thinking"
            asked = look.name(self._turn) + doing
        asked.stylize("bold")
        line = asked + " > "
        typed = Text.assemble(look.text(self._typed), (" ", "reverse"))
        if line.cell_len + typed.cell_len > look.columns:
            line = Text("> ")
            typed = typed[-max(1, look.columns - 2) :]
        return [line + typed, *look.keys(keys)]
