"""What the clients of both games share: the time, saving, and the frame of the screen."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from .look import CARD_ROWS, Block, Look
from .saving import Saver
from .session import Session

_MOST_LOG = 8
_TALLEST = 24
"""In a taller window, the keys stay near the cards."""


class Client(ABC):
    TITLE: str

    def __init__(self, session: Session, saver: Saver) -> None:
        self.session, self._saver = session, saver
        self.done = self.paused = False
        self.note: Callable[[Look], Text] | None = None
        """The answer to what a person last did."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def notice(self) -> None:
        """Take in what the host has sent."""

    @abstractmethod
    def draw(self, look: Look) -> Block: ...

    def pause(self) -> None:  # noqa: B027
        """Stop the game's clock, if it matters, until a key starts it again."""

    def step(self, elapsed_ms: int, keys: Sequence[str]) -> bool:
        """Let time pass, and say whether to draw again.

        Keys go before bots: they were pressed at the position that is on the screen.
        """
        if not self.paused:
            self.session.now += elapsed_ms
        for key in keys:
            self.done |= key == "end"
            if self.done:
                return False
            self.press(key)
            self.notice()
        moved = not self.paused and self.session.advance()
        if moved:
            self.notice()
        return moved or bool(keys)

    def tell(self, sentence: str, style: str = "yellow") -> None:
        self.note = lambda look: look.sentence(sentence, style)

    def save(self, name: str = "") -> None:
        try:
            path = self._saver.save(Path(name).expanduser() if name else None)
            text, style = f"Saved in {path}.", "green"
        except OSError as error:
            text, style = f"Not saved in {error.filename}: {error.strerror}.", "red"
        except RuntimeError as error:  # an unknown ~user
            text, style = f"Not saved: {error}", "red"
        self.note = lambda look: look.text(text, style)

    def deal_again(self) -> None:
        self._saver.finish_game()
        self.session.deal_again()
        self.note = None

    def title(self, look: Look, *facts: str) -> Text:
        variants = ", ".join(variant.name for variant in self.session.variants)
        line = Text.assemble((f" {self.TITLE} ", "bold reverse green"))
        for fact in filter(None, [*facts, variants]):
            line.append(look.sign(" · ", "dim") if len(line) > len(self.TITLE) + 2 else "  ")
            line.append(look.text(fact))
        return line

    def rules(self, look: Look, sentences: Sequence[str]) -> Block:
        """The game in a few sentences, and what each variant says of itself."""
        told = [look.sentence(sentence) for sentence in sentences]
        for variant in self.session.variants:
            about = " ".join((inspect.getdoc(variant) or "").split("\n\n")[0].split())
            told.append(Text.assemble((f"{variant.name}: ", "bold"), look.text(about)))
        return [line for text in told for line in look.wrap(text)]

    def message(self, look: Look) -> Block:
        """How the game ended, and the note. It is at least a line, so that nothing jumps."""
        lines = look.wrap(look.text(self.session.ending, "bold green")) if self.session.over else []
        return lines + (look.wrap(self.note(look)) if self.note else []) or [Text()]

    def log(self, look: Look, rows: int) -> Block:
        """The last moves, in at most that many rows."""
        rows, lines = min(rows, _MOST_LOG), list[Text]()
        for sentence in reversed(self.session.log):
            style = "bold magenta" if " call" in sentence else "dim" if lines else ""
            wrapped = look.wrap(look.sentence(sentence, style))
            if len(lines) + len(wrapped) > rows:
                break
            lines[:0] = wrapped
        return [Text()] * (rows - len(lines)) + lines


def largest(draw: Callable[[int], Block], rows: int) -> Block:
    """A picture with the largest cards that fit in that many rows, or else the smallest."""
    for size in CARD_ROWS:
        if len(picture := draw(size)) <= rows:
            break
    return picture


def fitted(look: Look, top: Block, bottom: Block) -> Block:
    """One part at the top, and one below. If they do not fit, it is the top that is cut."""
    room = min(look.rows, max(_TALLEST, len(top + bottom))) - len(bottom)
    if len(top) <= room:
        return top + [Text()] * (room - len(top)) + bottom
    warning = Text("Window too small", "bold reverse red")
    return [warning, *(top[1 : max(1, room)] + bottom)[: look.rows - 1]]
