"""What both clients share: the time, saving, and the frame of the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from rich.text import Text

from .... import Sentence, host, narration
from ...._core.scene import scene_of
from .look import Block, Look
from .saving import Saver
from .session import Session

T = TypeVar("T")

_MOST_LOG = 8
_TALLEST = 24
"""In a taller window, the keys stay near the cards."""


class Client(ABC):
    def __init__(self, session: Session, saver: Saver) -> None:
        self.session, self._saver = session, saver
        self.done = self.paused = False
        self.seat = session.people[0] if len(session.people) == 1 else None
        """Whose hand shows. Of several people, nobody's until the one in turn asks."""
        self.page = 0
        """Which page shows of a text or a list that is too long."""
        self.note: Callable[[Look], Text] | None = None
        """The answer to what a person last did."""

    @property
    def update(self) -> host.Update[Any, Any]:
        return self.session.updates[self.seat]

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
            if key in ("next", "previous"):
                self.page += 1 if key == "next" else -1
            else:
                self.page = 0
                self.press(key)
                self._catch_up()
        moved = not self.paused and self.session.advance()
        if moved:
            self._catch_up()
        return moved or bool(keys)

    def _catch_up(self) -> None:
        trouble = self._saver.keep_up()
        self.notice()
        if trouble:
            self.tell(trouble, "red")

    def tell(self, text: str | Sentence, style: str = "yellow", rule: str | None = None) -> None:
        def note(look: Look) -> Text:
            said = look.text(text, style) if isinstance(text, str) else look.say(text, style=style)
            return said + look.text(f" ({rule})", "dim") if rule else said

        self.note = note

    def tell_turn(self, advice: str = "") -> None:
        """Answer a person who acts out of turn."""
        turn = self.update.view.turn or 0
        self.note = lambda look: Text.assemble(
            "It is ", look.name(turn), f"'s turn. {advice}", style="yellow"
        )

    def save(self, name: str = "") -> None:
        try:
            path = self._saver.save(Path(name).expanduser() if name else None)
            text, style = f"Saved in {path}.", "green"
        except OSError as error:
            text, style = f"Not saved in {error.filename}: {error.strerror}.", "red"
        except RuntimeError as error:  # an unknown ~user
            text, style = f"Not saved: {error}", "red"
        self.tell(text, style)

    def deal_again(self) -> None:
        self._saver.finish_game()
        self.session.deal_again()
        self.note = None

    def title(self, look: Look, *facts: str) -> Text:
        """The game, and the variants that were chosen: not those that they bring with them."""
        variants = self.update.view.variants
        included = {one.name for variant in variants for one in variant.includes}
        chosen = ", ".join(variant.name for variant in variants if variant.name not in included)
        facts = tuple(filter(None, [*facts, chosen]))
        title = look.text(f" {self.session.definition.title} ", "bold reverse green")
        return Text.assemble(title, "  ", look.sign(" · ", "dim").join(map(look.text, facts)))

    def rules(self, look: Look, rows: int, *more: str) -> Block:
        """A page of the rules in play, in at most that many rows."""
        told = map(look.say, narration.help_sentences(self.update.view))
        lines = [line for text in (*told, *map(Text, more)) for line in look.wrap(text)]
        shown, footer = self.paged(look, lines, rows)
        return shown + footer

    def paged(self, look: Look, items: list[T], rows: int, tall: int = 1) -> tuple[list[T], Block]:
        """The page that shows, of items of ``tall`` rows each, and any line to go under it."""
        if len(items) * tall <= rows:
            return items, []
        size = max(1, (rows - 1) // tall)
        pages = -(-len(items) // size)
        footer = look.key("Tab", f"page {self.page % pages + 1} of {pages}")
        return items[self.page % pages * size :][:size], [footer]

    def status(self, look: Look) -> Block:
        """Sides, scores and the rules' own lines. At the end, who has won how many games."""
        update = self.update
        told = [*scene_of(update.view).partners, *update.status_details]
        if self.session.over and (totals := update.totals).games > 1:
            won = [look.name(seat) + f" {count}" for seat, count in enumerate(totals.wins)]
            return look.wrap(Text(f"Won, of {totals.games} games: ") + Text(", ").join(won) + ".")
        return look.wrap(look.say(*told, style="bold")) if told and not self.session.over else []

    def message(self, look: Look) -> Block:
        """How the game ended, and the note. It is at least a line, so that nothing jumps."""
        lines = look.wrap(look.text(self.session.ending, "bold green")) if self.session.over else []
        return lines + (look.wrap(self.note(look)) if self.note else []) or [Text()]

    def log(self, look: Look, rows: int) -> Block:
        """The last moves, in at most that many rows."""
        rows, lines = min(rows, _MOST_LOG), list[Text]()
        for sentences, is_call in reversed(self.session.log):
            style = "bold magenta" if is_call else "dim" if lines else ""
            wrapped = look.wrap(look.say(*sentences, style=style))
            if len(lines) + len(wrapped) > rows:
                break
            lines[:0] = wrapped
        return [Text()] * (rows - len(lines)) + lines


def fitted(look: Look, top: Block, bottom: Block) -> Block:
    """One part at the top, and one below. If they do not fit, it is the top that is cut."""
    room = min(look.rows, max(_TALLEST, len(top + bottom))) - len(bottom)
    if len(top) <= room:
        return top + [Text()] * (room - len(top)) + bottom
    warning = Text("Window too small", "bold reverse red")
    return [warning, *(top[1 : max(1, room)] + bottom)[: look.rows - 1]]
