"""A game of turns at a prompt: a move's number, a move, or a command."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from rich.text import Text

from .... import Card, CardRulesError, FormatError, bots, host
from ...._core.cards import parse_cards
from ...._core.game import AnyView
from ...._core.notation import without_seat
from .client import Client, fitted
from .look import Block, Look, beside, width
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

    @property
    def _turn(self) -> int | None:
        view: AnyView = self.update.view
        return view.turn

    @property
    def _waiting(self) -> bool:
        """Whether a person is to play whose hand does not show yet."""
        return self.seat is None and self._turn in self.session.people

    @property
    def _numbered(self) -> dict[int, Any]:
        """The legal actions, numbered from 1. Those that use the most cards come first."""
        return dict(
            enumerate(sorted(self.update.legal, key=lambda one: -len(_cards(without_seat(one)))), 1)
        )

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
                    self.seat = self._turn
            case _ if self.session.over:
                self.tell("The game is over.")
            case _ if self.seat is None or self._turn != self.seat:
                self.tell_turn(
                    "Press Enter to see the hand." if self._waiting else "Wait a moment."
                )
            case "h" | "hint", "":
                self._hint()
            case _:
                assert self.seat is not None
                self._play(line, self.seat)

    def _hint(self) -> None:
        view = self.update.view
        strongest = bots.find_bot(view.game, bots.bot_names(view.game)[-1])
        action = strongest(view, seed=self.session.position)
        number = next(n for n, listed in self._numbered.items() if listed == action)
        self.note = lambda look: Text.assemble(
            f"Hint: move {number}, ", look.notation(without_seat(action)), ".", style="green"
        )

    def _play(self, line: str, seat: int) -> None:
        listed = self._numbered
        if line.isdecimal() and int(line) not in listed:
            self.tell(f"There is no move {line}: the last is {len(listed)}.", "red")
            return
        try:
            action = listed[int(line)] if line.isdecimal() else self._read(line, seat)
        except CardRulesError as error:
            self.tell(f"That is no move or command: {error}. Type ? for help.", "red")
        else:
            self.session.send(seat, host.Act(self.session.position, action))

    def _read(self, line: str, seat: int) -> Any:
        """An action typed as its cards alone, or in the notation with or without its seat."""
        definition = self.session.definition
        with suppress(FormatError):
            if (cards := parse_cards(line)) and definition.pick:
                return definition.pick(seat, cards)
            fitting = [
                one for one in self.update.legal if cards and _cards(without_seat(one)) == {*cards}
            ]
            if len(fitting) == 1:
                return fitting[0]
        return definition.game.parse_action(line if ":" in line else f"{seat}: {line}")

    def notice(self) -> None:
        if self.session.position > self._position:
            self.note = None
        self._position = self.session.position
        while self.session.answers:
            refused = self.session.answers.pop(0)
            assert isinstance(refused, host.Refused)
            self.tell(refused.details or refused.message, "red", refused.rule)
        if len(self.session.people) > 1 and self.seat != self._turn:
            self.seat = None

    def draw(self, look: Look) -> Block:
        update, title = self.update, self.title(look)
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
        listed = self._moves(look, rows)
        listed += [Text()] * (min(room - 1, _MOVE_ROWS) - len(listed))
        gap = [Text()] * (room - len(listed) > 2)
        log = self.log(look, min(4, room - len(listed) - len(gap)))
        if not self.session.log:
            log[-1:] = [Text("Type ? and Enter for the rules.", "italic")][: len(log)]
        return fitted(look, [title, *picture, *status, *log, *gap], listed + message + prompt)

    def _moves(self, look: Look, rows: int) -> Block:
        """A page of the moves that use every card typed so far."""
        view, wanted, every = self.update.view, _cards(self._typed), self._numbered
        moves = [(n, move) for n, move in every.items() if wanted <= _cards(without_seat(move))]
        if not moves:
            return [Text("No move uses those cards.", "dim")] if every else []
        digits = len(str(len(every)))
        longest = digits + 2 + max(len(without_seat(move)) for _, move in moves)
        shown, footer = self.paged(look, moves, rows, -(-longest // look.columns))
        numbers = [Text(f"{number:{digits}}", "bold cyan") for number, _ in shown]
        lines = beside([numbers, [look.notation(without_seat(move)) for _, move in shown]], 2)
        reasons = [self.session.definition.reason(view, move) for _, move in shown]
        said = [look.say(r.under(view.variants), style="dim") if r else Text() for r in reasons]
        if any(said) and width(lines) + 2 + width(said) <= look.columns:
            lines = beside([lines, said], 2)
        wrapped = [part for line in lines for part in look.wrap(line)]
        return wrapped + [line + "; typing cards narrows it" for line in footer]

    def _prompt(self, look: Look) -> Block:
        first = {"n": "next game"} if self.session.over else {"h": "hint"}
        keys = first | {"u": "undo", "s": "save", "?": "rules", "q": "quit"}
        if self.session.over or self._turn is None:
            asked = Text("Type a letter, then Enter")
        elif self._turn == self.seat:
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


def _cards(text: str) -> set[Card]:
    """The cards among the words of a text."""
    return set(filter(None, map(_card, text.replace(",", " ").split())))


@lru_cache(maxsize=256)
def _card(word: str) -> Card | None:
    with suppress(FormatError):
        return Card.parse(word)
    return None
