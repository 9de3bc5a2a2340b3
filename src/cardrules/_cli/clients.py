"""The host's clients at a keyboard: keys become messages, and updates become screens.

They read no clock and no terminal. The host keeps the rules, the bots and the races.
"""

import string
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from rich.text import Text

from .. import Card, FormatError, Sentence, SetupError, find_definition, host, narration, records
from .._core.cards import parse_cards
from .._core.notation import without_seat
from .._core.race import Race, Result
from .._core.scene import Option, options_of, scene_of
from .._core.sentences import Sentences
from .saving import Saver, with_wins
from .screen import Block, Look, beside, fitted, table, width

T = TypeVar("T")

_MOST_LOG, _MAX_TYPED, _MOVE_ROWS = 8, 200, 3
_MANY = 8
"""With more moves than this, smaller cards make room for the list."""
_HOW = (
    "Type a move's number, the move as it is listed, or just its cards with yours first. "
    "Typing cards narrows a long list, and Tab turns its pages."
)
_SAY = Sentences(
    {
        "wait": "It is {seat:name}'s turn.",
        "ask": "It is {seat:name}'s turn. Press Enter to see the hand.",
        "called": "{seat:Name} has called, and waits for the others.",
    }
)
_NOTE_MS = 3_000
"""For how long the answers to calls stay on show, whatever is played meanwhile."""
_PATCHES = ("zxcasd", "mnblkj", "123we4", "098poi", "gfvtr5", "hyu76,", "./;'", "[]-=\\`")
"""A patch of the keyboard for each person. Q is in none: it quits."""
_KEYS = "".join(dict.fromkeys("".join(_PATCHES) + string.punctuation))


class Client(ABC):
    def __init__(self, table: host.Table, saver: Saver) -> None:
        self.table, self._saver, self._kept = table, saver, table
        self.definition = find_definition(table.state.game)
        self.people = tuple(seat for seat, bot in enumerate(table.bots) if bot is None)
        self._alone = self.seat = self.people[0] if len(self.people) == 1 else None
        """Whose hand shows. Of several people, nobody's until the one in turn asks."""
        self.updates: dict[int | None, host.Update] = {}
        self.now = self.shown_at = self.page = 0
        self.done = self.paused = False
        self.notes: dict[int | None, Callable[[Look], Text]] = {}
        """The answer to what was last done, or in a race the answer to each seat's call."""
        self._log: deque[tuple[Sentence, bool]] = deque(maxlen=_MOST_LOG)
        self._due: int | None = None
        self._earlier: host.Totals | None = None

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def hear(self, seat: int | None, message: host.HostMessage) -> None:
        """Take in a person's or the spectators' mail. ``updates`` still holds the one before."""

    @abstractmethod
    def draw(self, look: Look) -> Block: ...

    def pause(self) -> None:
        self.paused = self.definition.race is not None and not self.over

    @property
    def update(self) -> host.Update:
        return self.updates[self.seat]

    @property
    def over(self) -> bool:
        return self.table.status not in (host.Status.PLAYING, host.Status.RESTING)

    @property
    def record(self) -> records.Record:
        return with_wins(host.to_record(self.table), self._earlier)

    @property
    def wait_ms(self) -> float:
        """How long it is until the host has something to do."""
        return float("inf") if self.paused or self._due is None else max(0, self._due - self.now)

    def begin(self) -> None:
        self._saver.begin(self.record)
        self.join()
        self.pause()

    def step(self, elapsed_ms: int, keys: Sequence[str]) -> bool:
        """Let time pass, take the keys, and say whether to draw again."""
        self.now += 0 if self.paused else elapsed_ms
        for key in keys:
            self.done |= key == "end"
            if self.done:
                return False
            turned = {"next": 1, "previous": -1}.get(key)
            self.page = self.page + turned if turned else 0
            if not turned:
                self.press(key)
        if due := self.wait_ms == 0:
            self._take(host.tick(self.table, now_ms=self.now))
        if self.table.status is host.Status.RESTING:  # only bots are left, but people watch
            self.send(None, host.Join())
        return due or bool(keys)

    def join(self) -> None:
        self._log.clear()
        for seat in (None, *self.people):
            self.send(seat, host.Join(recap=seat == self._alone))

    def send(self, seat: int | None, message: host.ClientMessage) -> None:
        self._take(host.receive(self.table, seat, message, now_ms=self.now))

    def _take(self, step: host.Step) -> None:
        if step.table.position != self.table.position:
            self.shown_at = self.now
        self.table, self._due = step.table, step.deadline_ms
        for mail in step.mail:
            if mail.seat is None or mail.seat in self.people:
                self.hear(mail.seat, mail.message)
                if isinstance(mail.message, host.Update):
                    self.updates[mail.seat] = mail.message
                    if mail.seat == self._alone:
                        self._add_to_log(mail.message)

    def _add_to_log(self, update: host.Update) -> None:
        race, told = self.definition.race, update.story_details
        called = any(race and race.word(one.action) is not None for one in update.played)
        ending = narration.outcome_sentences(update.outcome, update.view) if update.outcome else ()
        for sentence in told[: len(told) - len(ending)]:
            if sentence.id.startswith("host.recap."):
                self._log.clear()
            elif sentence.id not in ("host.resting", "host.wakes"):
                self._log.append((sentence, called))

    def tell(self, text: str | Sentence, style: str = "yellow", rule: str | None = None) -> None:
        self.notes = {None: _note(text, style, rule)}

    def keep(self) -> None:
        if self.table is not self._kept and (trouble := self._saver.keep(self.record)):
            self.tell(trouble, "red")
        self._kept = self.table

    def save(self, name: str = "") -> None:
        try:
            path = self._saver.save(self.record, Path(name).expanduser() if name else None)
            self.tell(f"Saved in {path}.", "green")
        except OSError as error:
            self.tell(f"Not saved in {error.filename}: {error.strerror}.", "red")
        except RuntimeError as error:  # an unknown ~user
            self.tell(f"Not saved: {error}", "red")

    def deal_again(self) -> None:
        self._saver.next_game(self.record)
        totals, self.notes = self.table.totals, {}
        self._log.clear()
        self.send(self.people[0], host.Rematch(self.table.position))
        self._earlier = totals

    def leave(self) -> list[str]:
        """Put the game away, and give the lines to leave on the screen."""
        self._saver.leave(self.record, over=self.over)
        return [*(self.update.story[-1:] if self.over else ()), *self._saver.report]

    def title(self, look: Look, fact: str = "") -> Text:
        """The game, and the variants that were chosen: not those that they bring with them."""
        variants = self.update.view.variants
        included = {one.name for variant in variants for one in variant.includes}
        chosen = ", ".join(variant.name for variant in variants if variant.name not in included)
        facts = look.sign(" · ", "dim").join(map(look.text, filter(None, [fact, chosen])))
        return look.text(f" {self.definition.title} ", "bold reverse green") + "  " + facts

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

    def status(self, look: Look, partners: Sequence[Sentence]) -> Block:
        """Sides, scores and the rules' own lines. At the end, who has won how many games."""
        told, totals = [*partners, *self.update.status_details], self.update.totals
        if self.over and totals.games > 1:
            won = [look.name(seat) + f" {count}" for seat, count in enumerate(totals.wins)]
            return look.wrap(Text(f"Won, of {totals.games} games: ") + Text(", ").join(won) + ".")
        return look.wrap(look.say(*told, style="bold")) if told and not self.over else []

    def message(self, look: Look) -> Block:
        """How the game ended, and the notes. It is at least a line, so that nothing jumps."""
        said = [look.text(self.update.story[-1], "bold green")] if self.over else []
        said.append(Text(" ").join(note(look) for note in self.notes.values()))
        return [line for text in said if text for line in look.wrap(text)] or [Text()]

    def log(self, look: Look, rows: int) -> Block:
        """The last moves, in at most that many rows."""
        rows, lines = min(rows, _MOST_LOG), list[Text]()
        for sentence, called in reversed(self._log):
            style = "bold magenta" if called else "dim" if lines else ""
            wrapped = look.wrap(look.say(sentence, style=style))
            if len(lines) + len(wrapped) > rows:
                break
            lines[:0] = wrapped
        return [Text()] * (rows - len(lines)) + lines


def _note(text: str | Sentence, style: str, rule: str | None) -> Callable[[Look], Text]:
    def note(look: Look) -> Text:
        said = look.text(text, style) if isinstance(text, str) else look.say(text, style=style)
        return said + look.text(f" ({rule})", "dim") if rule else said

    return note


class TurnClient(Client):
    """A game of turns, at a prompt that takes a move's number, a move, or a command."""

    _typed = ""

    def _decides(self, seat: int | None) -> bool:
        return seat in self.updates and bool(self.updates[seat].legal or self.updates[seat].choices)

    @property
    def _next(self) -> int:
        """Of the seats that are deciding, the first person's, or else the first."""
        return next(filter(self._decides, self.people), self.update.view.turn or 0)

    @property
    def _options(self) -> dict[int, Option]:
        """The legal actions, numbered from 1. Those that use the most cards come first."""
        view = self.update.view
        options = options_of(view, scene_of(view), self.update.legal)
        return dict(enumerate(sorted(options, key=lambda option: -len(option.cards)), 1))

    def hear(self, seat: int | None, message: host.HostMessage) -> None:
        if isinstance(message, host.Refused):
            self.tell(message.details or message.message, "red", message.rule)
        elif isinstance(message, host.Update) and seat == self.seat and seat in self.updates:
            if not self._decides(seat):
                self.notes.clear()
            elif (message.legal, message.choices) != (self.update.legal, self.update.choices):
                # The decision has passed, so what was typed must not answer the next.
                self.notes, self._typed = {}, ""
                self.seat = seat if message.legal or message.choices else self._alone

    def press(self, key: str) -> None:
        if self.paused:  # the rules are showing
            self.paused = False
        elif len(key) == 1:
            self._typed = (self._typed + key)[:_MAX_TYPED]
        else:
            typed, self._typed = self._typed, self._typed[:-1] if key == "backspace" else ""
            if key == "enter":
                self.notes.clear()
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
                self._undo()
            case "n" | "next", "" if self.over:
                self.deal_again()
            case "", _:
                self.seat = self._next if self._decides(self._next) else self.seat
            case _ if self.over:
                self.tell("The game is over.")
            case _ if not self._decides(self.seat):
                self.tell(_SAY("ask" if self._decides(self._next) else "wait", seat=self._next))
            case "h" | "hint", "":
                self._hint()
            case _ if line.isdecimal() and int(line) not in self._options:
                last = len(self._options)
                self.tell(
                    f"There is no move {line}: "
                    + (f"the last is {last}." if last else "type cards."),
                    "red",
                )
            case _:
                try:
                    self.send(self.seat, host.Act(self.update.position, self._read(line)))
                except FormatError as error:
                    self.tell(f"That is no move or command: {error}. Type ? for help.", "red")

    def _undo(self) -> None:
        """The host goes back past the bots' replies, to a person's move."""
        if not any(action.seat in self.people for action in self.record.actions):
            self.tell("There is nothing to undo.")
            return
        self.table, self.seat = host.take_back(self.table), self._alone
        self._take(host.tick(self.table, now_ms=self.now))
        self.join()
        self.tell("Taken back.")

    def _hint(self) -> None:
        from ..analysis import hint

        found = hint(self.update.view, seed=self.update.position)
        number = [f"move {n}, " for n, one in self._options.items() if one.action == found.action]
        start, move = f"Hint: {''.join(number)}", without_seat(found.action)
        self.notes[None] = lambda look: Text.assemble(
            start, look.notation(move), ". ", look.say(*found.reason), style="green"
        )

    def _read(self, line: str) -> Any:
        """An action typed as its number, as its cards alone, or in the notation."""
        options, choices, seat = self._options, self.update.choices, self.update.view.seat
        if line.isdecimal():
            return options[int(line)].action
        try:
            cards = parse_cards(line)
        except FormatError:
            cards = ()
        if not cards:
            return self.definition.game.parse_action(line if ":" in line else f"{seat}: {line}")
        fitting = [one.action for one in options.values() if sorted(one.cards) == sorted(cards)]
        sized = [one for one in choices if len(cards) in one.sizes]
        fitting += [one.action(cards) for one in sized if {*cards} <= {*one.cards}]
        if len(fitting) == 1:
            return fitting[0]
        # What is not on offer is sent in the form of what is, so that the rules say why not.
        if choices and not fitting:
            if not sized:
                raise FormatError(f"choose {_how_many(choices[0])}, not {len(cards)}")
            return sized[0].action(cards)
        if self.definition.pick:
            return self.definition.pick(seat, cards)
        if len(cards) == 1 and not fitting and (forms := host.scene(self.update)["attempts"]):
            return forms[0].replace("{card}", str(cards[0]))
        raise FormatError(f"{len(fitting) or 'no'} moves use just those cards")

    def draw(self, look: Look) -> Block:
        update, title = self.update, self.title(look)
        if self.paused:
            rules = self.rules(look, look.rows - 3, "", _HOW)
            return fitted(look, [title, Text(), *rules], look.keys({"Any key": "back"}))
        scene = scene_of(update.view)
        prompt, status = self._prompt(look), self.status(look, scene.partners)
        message = self.message(look)[: None if self.over else max(1, look.rows // 3)]
        room = look.rows - len(prompt) - len(status) - 2
        # Moves with no reasons beside them share lines.
        size = sum(1 if option.reason else 0.25 for option in self._options.values())
        wanted = _MANY if size > _MANY else _MOVE_ROWS
        picture = table(look, update.view, scene, room - wanted - len(scene.seats))
        room -= len(picture) + len(message) - 1
        listed = self._moves(look, max(room - 3, min(room, _MOVE_ROWS), 2))
        listed += [Text()] * (min(room - 1, _MOVE_ROWS) - len(listed))
        gap = [Text()] * (room - len(listed) > 2)
        log = self.log(look, room - len(listed) - len(gap))
        if not self._log:
            log[-1:] = [Text("Type ? and Enter for the rules.", "italic")][: len(log)]
        return fitted(look, [title, *picture, *status, *log, *gap], listed + message + prompt)

    def _moves(self, look: Look, rows: int) -> Block:
        """Each choice of cards, and a page of the moves that use every card typed so far."""
        wanted, every = _cards(self._typed), self._options
        asked = [line for one in self.update.choices for line in self._choice(look, one)]
        moves = [(n, option) for n, option in every.items() if wanted <= {*option.cards}]
        if not moves:
            return asked or [Text("No move uses those cards.", "dim")] * bool(every)
        digits, rows = len(str(len(every))), rows - len(asked)
        labels = {
            n: Text.assemble((f"{n:{digits}}  ", "bold cyan"), look.notation(str(option.label)))
            for n, option in moves
        }
        longest = width(list(labels.values()))
        if len(moves) > _MOVE_ROWS and not any(option.reason for _, option in moves):
            columns = look.flow([[t + " " * (longest - t.cell_len)] for t in labels.values()], 2)
            if len(columns) <= rows and longest <= look.columns:
                return asked + columns
        shown, footer = self.paged(look, moves, rows, -(-longest // look.columns))
        lines = [labels[n] for n, _ in shown]
        said = [look.say(one.reason, style="dim") if one.reason else Text() for _, one in shown]
        if any(said) and width(lines) + 2 + width(said) <= look.columns:
            lines = beside([lines, said], 2)
        wrapped = [part for line in lines for part in look.wrap(line)]
        return asked + wrapped + [line + "; typing cards narrows it" for line in footer]

    def _choice(self, look: Look, choice: host.Choice) -> Block:
        form = choice.notation.partition(": ")[2].replace("{cards}", f"[{_how_many(choice)}]")
        example = " ".join(map(str, choice.cards[: max(1, choice.sizes[0])])).lower()
        return look.wrap(look.notation(form) + Text(f"  type the cards, such as: {example}", "dim"))

    def _prompt(self, look: Look) -> Block:
        first = {"n": "next game"} if self.over else {"h": "hint"}
        keys = first | {"u": "undo", "s": "save", "?": "rules", "q": "quit"}
        if self.over:
            asked = Text("Type a letter, then Enter")
        elif self._decides(self.seat):
            ways = ["number"] * bool(self.update.legal)
            ways += ["cards"] * any(
                [*self.update.choices, *(o.cards for o in self._options.values())]
            )
            asked = Text(f"Your move: its {' or '.join(ways)}, then Enter")
        else:
            doing = (
                ", press Enter to see your hand" if self._decides(self._next) else " is thinking"
            )
            asked = look.name(self._next) + doing
        asked.stylize("bold")
        line = asked + " > "
        typed = Text.assemble(look.text(self._typed), (" ", "reverse"))
        if line.cell_len + typed.cell_len > look.columns:
            line, typed = Text("> "), typed[-max(1, look.columns - 2) :]
        return [line + typed, *look.keys(keys)]


def _how_many(choice: host.Choice) -> str:
    *fewer, most = choice.sizes
    return f"{', '.join(map(str, fewer))}{' or ' * bool(fewer)}{most} card{'s' * (most != 1)}"


def _cards(text: str) -> set[Card]:
    """The cards among the words of a text."""
    found = set()
    for word in text.replace(",", " ").split():
        with suppress(FormatError):
            found.add(Card.parse(word))
    return found


class RaceClient(Client):
    """A game with a race, in real time: each key is a move or a call."""

    def __init__(self, table: host.Table, saver: Saver, race: Race) -> None:
        super().__init__(table, saver)
        self._race, self._begun, self._answered = race, False, -_NOTE_MS

    @property
    def _keys(self) -> dict[str, tuple[int, str]]:
        return call_keys({seat: self._race.words(self.update.view, seat) for seat in self.people})

    def hear(self, seat: int | None, message: host.HostMessage) -> None:
        since = self.now - self._answered
        if isinstance(message, host.Update):
            self.notes = self.notes if since < _NOTE_MS else {}
        elif isinstance(message, host.Refused):
            if not message.rule.startswith("host."):
                self.tell(message.details or message.message, rule=message.rule)
        elif message.result is not Result.REPEATED:
            if since > self.table.timing.react_ms:  # the calls of one race are told side by side
                self.notes.clear()
            # A margin says why a call lost, and the log tells of a wrong one that moved cards.
            moved = message.result is Result.WRONG and message.position < self.table.position
            plain = moved or message.margin_ms is not None or not message.details
            told = (message.timing_details if plain else message.details) or message.message
            rule = None if plain or message.result is Result.LATE else message.rule
            self._answered = self.now
            self.notes[seat] = _note(told, "yellow" if message.details else "green", rule)

    def press(self, key: str) -> None:
        key, turn = key.lower(), self.update.view.turn
        if key == "q":
            self.done = True
        elif self.over or self.paused:
            if key == "s":
                self.save()
            elif self.paused and key in (" ", "enter"):
                self.paused, self._begun, self.notes = False, True, {}
            elif key == "enter":
                self.deal_again()
        elif key == "escape":
            self.pause()
        elif key == " " and turn in self.people and (legal := self.updates[turn].legal):
            self.send(turn, host.Act(self.update.position, legal[0]))
        elif key == " ":
            self.tell(_SAY("wait", seat=turn))
        elif key in self._keys:
            self._call(*self._keys[key])

    def _call(self, seat: int, word: str) -> None:
        """The key is voice and hand at once, so it serves where a touch is needed too."""
        view, took = self.update.view, self.now - self.shown_at
        if self._race.waits_for_all(view):
            self.tell(_SAY("called", seat=seat))
            self._answered = -_NOTE_MS
        call = self._race.call(seat, word)
        self.send(seat, host.Act(self.update.position, call, at_ms=took, touch_ms=took))
        if self._race.tie_ms(view) is None:
            self.now += 1  # keys that are read together keep their order

    def draw(self, look: Look) -> Block:
        bottom = self.message(look) + self._key_lines(look)
        room = look.rows - len(bottom) - 1
        if self.paused:  # the cards are put away, or a pause would be time to look for a match
            title = self.title(look, "paused" * self._begun)
            return fitted(look, [title, Text(), *self.rules(look, room - 1)], bottom)
        view = self.updates[None].view
        scene = scene_of(view)
        status = self.status(look, scene.partners)
        picture = table(look, view, scene, room - max(1, len(status)) - 2)
        picture += status or [Text()] * (room - len(picture) > 1)
        top = [self.title(look), *picture, *self.log(look, room - len(picture))]
        return fitted(look, top, bottom)

    def _key_lines(self, look: Look) -> Block:
        if self.over:
            return look.keys({"Enter": "next game", "s": "save", "q": "quit"})
        view, calls = self.update.view, self._keys
        legal = self.definition.game.legal_actions(self.table.state, view.turn)
        move = without_seat(legal[0])
        keys = {"Space": move, "Esc": "pause, rules"}
        if self.paused:
            keys = {"Space": "go on" if self._begun else f"start, and then {move}", "s": "save"}
        indent, blocks = max(look.name(one, "", 12).cell_len for one in self.people) + 2, []
        for seat in self.people:
            if own := {key: word for key, (owner, word) in calls.items() if owner == seat}:
                name = look.name(seat, "bold", 12)
                name.align("left", indent)
                blocks.append(beside([[name], look.keys(own, indent)], 0))
        lines = look.flow(blocks, 4) if len(blocks) > 2 else [line for b in blocks for line in b]
        return lines + look.keys(keys | {"q": "quit"})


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
