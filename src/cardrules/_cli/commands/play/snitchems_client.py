"""Snitch'ems at a prompt: a move's number, a move, or a command."""

from rich.text import Text

from .... import FormatError, bots, host, snitchems
from . import snitchems_moves as moves
from .client import Client, fitted, largest
from .look import Block, Look
from .saving import Saver
from .session import Session
from .snitchems_table import table

_MAX_TYPED = 200
_MOVE_ROWS = 3
_MANY = 8
"""With more moves than this, smaller cards make room for the list."""
_AIM = "Take cards by pairing, or by making 8 or 10 with your card. Most cards wins."
_RULES = (
    "Play one card a turn, and take table cards with it in one of three ways:",
    "- pair: take all of its rank. It is the only way for a J, Q or K.",
    "- make: take cards that add up, with yours, to 8 or 10. AS takes 5C 2D.",
    "- make and pair: having made 8 or 10, take the 8s or the 10s too.",
    "If any of your cards can take, you must take. If none can, trail: leave one on the table. "
    "Whoever takes last gets what is left at the end. Most cards wins.",
    "Type a move's number, or its cards with yours first: as 7h 8d. One card alone trails. "
    "Typing cards narrows a long list, and Tab turns its pages.",
)


class SnitchemsClient(Client):
    TITLE = "Snitch'ems"

    def __init__(self, session: Session, saver: Saver) -> None:
        super().__init__(session, saver)
        self._typed, self._page, self._position = "", 0, session.position
        self._seat = session.people[0] if len(session.people) == 1 else None
        """Whose hand shows. Of several people, nobody's until the one in turn asks."""

    @property
    def _view(self) -> snitchems.View:
        view = self.session.updates[self._seat].view
        assert isinstance(view, snitchems.View)
        return view

    @property
    def _waiting(self) -> bool:
        """Whether a person is to play whose hand does not show yet."""
        return self._seat is None and self._view.turn in self.session.people

    def press(self, key: str) -> None:
        if self.paused:  # the rules are showing
            self.paused = False
        elif key in ("next", "previous"):
            self._page += 1 if key == "next" else -1
        else:
            typed, self._page = self._typed, 0
            if len(key) == 1:
                self._typed = (typed + key)[:_MAX_TYPED]
            else:
                self._typed = typed[:-1] if key == "backspace" else ""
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
                    self._seat = self._view.turn
            case _ if self.session.over:
                self.tell("The game is over.")
            case _ if self._seat is None or self._view.turn != self._seat:
                wait = "Press Enter to see the hand." if self._waiting else "Wait a moment."
                self.tell(f"It is seat {self._view.turn}'s turn. {wait}")
            case "h" | "hint", "":
                self._hint()
            case _:
                assert self._seat is not None
                self._play(line, self._seat)

    def _hint(self) -> None:
        play = bots.Search()(self._view, seed=self.session.position)
        number = next(n for n, listed in moves.numbered(self._view).items() if listed == play)
        self.tell(f"Hint: move {number}, {moves.spelt(play)}.", "green")

    def _play(self, line: str, seat: int) -> None:
        plays = moves.numbered(self._view)
        try:
            play = plays[int(line)] if line.isdecimal() else moves.read(line, seat)
        except KeyError:
            self.tell(f"There is no move {line}: the last is {len(plays)}.", "red")
        except FormatError as error:
            text = f"That is no move or command: {error}. Type ? for help."
            self.note = lambda look: look.text(text, "red")
        else:
            self.session.send(seat, host.Act(self.session.position, play))

    def notice(self) -> None:
        if self.session.position > self._position:
            self.note = None
        self._position = self.session.position
        while self.session.answers:
            refused = self.session.answers.pop(0).message
            assert isinstance(refused, host.Refused)
            self.tell(f"Refused: {refused.message} ({refused.rule})", "red")
        if len(self.session.people) > 1 and self._seat != self._view.turn:
            self._seat = None

    def draw(self, look: Look) -> Block:
        view = self._view
        if self.paused:
            top = [self.title(look), Text(), *self.rules(look, _RULES), Text()]
            return fitted(look, top, [look.key("Any key", "back")])
        prompt = self._prompt(look)
        message = self.message(look)[: max(1, look.rows // 4)]
        room = look.rows - len(prompt) - 2
        wanted = _MANY if len(snitchems.legal_actions(view)) > _MANY else _MOVE_ROWS
        picture = largest(lambda size: table(look, view, size), room - wanted - 3)
        room -= len(picture) + len(message) - 1
        rows = max(room - 3, min(room, _MOVE_ROWS), 2)
        listed = moves.listed(look, view, self._typed, self._page, rows)
        listed += [Text()] * (min(room - 1, _MOVE_ROWS) - len(listed))
        gap = [Text()] * (room - len(listed) > 2)
        log = self.log(look, min(4, room - len(listed) - len(gap)))
        if not self.session.log and len(log) >= len(aim := look.wrap(Text(_AIM, "italic"))):
            log[-len(aim) :] = aim
        title = self.title(look, f"{view.stock_size} cards to deal")
        return fitted(look, [title, *picture, *log, *gap], listed + message + prompt)

    def _prompt(self, look: Look) -> Block:
        over, turn = self.session.over, self._view.turn
        first = {"n": "next game"} if over else {"h": "hint"}
        keys = first | {"u": "undo", "s": "save", "?": "rules", "q": "quit"}
        if over:
            asked = "Type a letter, then Enter"
        elif self._waiting:
            asked = f"Seat {turn}, press Enter to see your hand"
        elif turn == self._seat:
            asked = "Your move: its number or cards, then Enter"
        else:
            asked = f"Seat {turn} is thinking"
        line = Text.assemble(look.sentence(asked, "bold"), " > ")
        typed = Text.assemble(look.text(self._typed), (" ", "reverse"))
        if line.cell_len + typed.cell_len > look.columns:
            line = Text("> ")
            typed = typed[-max(1, look.columns - 2) :]
        return [line + typed, *look.flow([[look.key(*pair)] for pair in keys.items()], 2)]
