"""The host's state machine.

A step has three parts: what fell due before the message arrived is done, the message is taken or
answered, and what the message made due at once is done. An action goes one way: read it, ask the
rules, wait only if a race requires it, make it, tell. Tables are immutable, so if a rule raises in
mid-step, the caller still has the table as it was.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic

import attrs

from .. import records
from .._core.checks import MAX_INT, check_number, check_optional_seat
from .._core.english import SAY
from .._core.errors import FormatError, SetupError, show
from .._core.race import Result, Shout
from .._core.registry import definition_of
from .._core.sentences import Templates
from . import _telling as telling
from ._bots import move_for, think
from ._json import read_client_message
from ._messages import (
    A,
    Act,
    ClientMessage,
    Join,
    Judged,
    Mail,
    Refused,
    Resign,
    S,
    Status,
    V,
)
from ._race import Grace, Referee
from ._table import (
    MAX_AGE,
    Resignation,
    Table,
    Thought,
    at_next_position,
    check_table,
    dealt_again,
    evolve,
    to_record,
)
from ._telling import Made, News, refused

_OVERTAKEN_MS = 2_000
"""A message that is older than the table's time by more than this shows that the clock was set."""
_SEATED = re.compile(r"\s*\d+\s*[:：]")


@attrs.frozen
class Step(Generic[S, V, A]):
    """What comes of a message, or of the passing of time.

    Keep ``table``, deliver ``mail``, and call :func:`tick` at ``deadline_ms``.
    """

    table: Table[S, V, A]
    """The next table. If it is the one before, there is nothing new to save."""
    mail: tuple[Mail[V, A], ...]
    """The messages to deliver, in order."""
    deadline_ms: int | None
    """When to call :func:`tick`, by the clock of ``now_ms``; ``None`` if there is no need. It
    replaces any earlier deadline, and may have come already."""
    finished: records.Record | None = None
    """The record of the game that ended in this step, to keep: a rematch starts a new one."""


def receive(
    table: Table[S, V, A],
    seat: int | None,
    message: ClientMessage | str | bytes | Mapping[str, Any],
    *,
    now_ms: float,
    templates: Templates | None = None,
) -> Step[S, V, A]:
    """Take a message from a seat, or from a spectator (``None``). It may be JSON, or parsed JSON.

    The frontend vouches for ``seat``. Whatever the message holds, it is answered and nothing is
    raised: at once, or for a call or a move that waits in a race, when that closes. No bot thinks
    here, so it is always quick.

    ``now_ms`` is when the message arrived, such as ``time.time() * 1000``. If the clock goes back,
    no time has passed. ``templates`` overrule the English, as in :mod:`cardrules.narration`.
    """
    now, then = check_now(now_ms), check_table(table)._now
    if then is not None and then - _OVERTAKEN_MS <= now < then:
        now = then  # the clock is sound, but this message had to wait while a later one was taken
    stepper = _Stepper(table, now, templates)
    stepper.take(check_optional_seat(seat, len(table._bots), "the sender"), message)
    return stepper.finish()


def tick(
    table: Table[S, V, A],
    *,
    now_ms: float,
    templates: Templates | None = None,
    thoughts: Iterable[Thought] | None = None,
) -> Step[S, V, A]:
    """Do what has fallen due: close a race, or play for a bot or for a seat that is out of time.

    It does no harm to call this early, late or often. Bots think here, unless ``thoughts`` from
    :func:`think` are given; any that the table has moved past are ignored. The other arguments
    are as for :func:`receive`.
    """
    stepper = _Stepper(check_table(table), check_now(now_ms), templates, may_think=thoughts is None)
    if table._untold:
        stepper.tell_everybody([])
    stepper.take_thoughts(thoughts or ())
    return stepper.finish()


def check_templates(templates: Templates | None) -> Templates | None:
    if templates is not None and not isinstance(templates, Mapping):
        raise SetupError(f"templates must be a mapping from ids to texts, not {show(templates)}")
    return templates


def check_now(now_ms: float) -> int:
    return round(check_number(now_ms, "now_ms", -MAX_INT, MAX_INT))


class _Stepper:
    """One step in the making: the table as it stands, and the mail so far."""

    def __init__(
        self, table: Table, now: int, templates: Templates | None, *, may_think: bool = False
    ) -> None:
        self.now, then = now, table._now
        if then is None or then > now:
            table, then = evolve(table, now=now), now
        self.before = table
        self.table = self.aged = evolve(table, now=now, age=min(table._age + now - then, MAX_AGE))
        self.templates = check_templates(templates)
        self.may_think = may_think
        self.mail: list[Mail] = []
        self.finished: records.Record | None = None

    def finish(self) -> Step:
        due = self.do_what_is_due()
        deadline = None if due is None else self.now + max(0, due - self.table._age)
        table = self.before if self.table is self.aged else self.table
        return Step(table, tuple(self.mail), deadline, self.finished)

    # Time

    def do_what_is_due(self) -> int | None:
        """Give the age at which the host must next act unasked.

        The loop ends, since a game has a limit of actions and a table with no people rests.
        """
        while self.table.status is Status.PLAYING and (duties := self.duties()):
            age, duty = min(duties, key=lambda duty: duty[0])
            if age > self.table._age or duty is None:
                return age
            duty()
        return None

    def duties(self) -> list[tuple[int, Callable[[], None] | None]]:
        """All that the host is to do unasked, each with its age. One that is ``None`` holds up
        those after it until a tick comes."""
        table, referee = self.table, self.table._referee
        duties: list[tuple[int, Callable[[], None] | None]] = []
        if table._unasked:
            # A racing bot is asked at once, and its answer is then timed like a person's.
            ask = (lambda: self.take_thoughts(think(table))) if self.may_think else None
            duties.append((0 if referee else table._timing.pause_ms, ask))
        if referee:
            if (due := referee.due(self.patience(table._state.turn))) is not None:
                duties.append((due, partial(self.close, referee)))
        elif table._resignations or table._timing.turn_ms:
            for seat in table._definition.game.to_act(table._state):
                if (due := self.patience(seat)) is not None:
                    duties.append((due, partial(self.move_for, seat)))
        for thought in table._thoughts:
            for age, sent in thought._sends[:1]:
                age = age if isinstance(sent, Shout) else max(age, table._timing.pause_ms)
                duties.append((age, partial(self.send_for, thought, age)))
        return duties

    def patience(self, seat: int) -> int | None:
        """The age at which the host moves for a seat."""
        if seat in self.table.resigned:
            return 0
        return None if self.table._bots[seat] else self.table._timing.turn_ms

    def move_for(self, seat: int) -> None:
        self.make([move_for(self.table, seat)], by_a_person=False)

    # Bots

    def take_thoughts(self, thoughts: Iterable[Thought]) -> None:
        for thought in thoughts:
            table = self.table
            if not isinstance(thought, Thought):
                raise SetupError(f"thoughts come from host.think, not {show(thought)}")
            if (
                table._is_open(thought._position, thought._seat)
                and thought._seat in table._unasked
                and thought._bot == table._bots[thought._seat]
            ):
                thought = attrs.evolve(thought, position=table._decision)  # as a save has it
                self.table = evolve(table, thoughts=(*table._thoughts, thought))

    def send_for(self, thought: Thought, age: int) -> None:
        """Make a bot's next shout or move as if it had arrived on time, however late the tick."""
        (_, sent), *rest = thought._sends
        left = attrs.evolve(thought, sends=tuple(rest))
        thoughts = tuple(left if one is thought else one for one in self.table._thoughts)
        self.table = evolve(self.table, thoughts=thoughts)
        if answer := self.hear(age, sent, by_a_person=False):
            self.answer(thought._seat, answer)

    # Messages

    def take(self, seat: int | None, message: object) -> None:
        self.do_what_is_due()
        if self.table.status is Status.RESTING:
            self.table = evolve(self.table, unanswered=0, age=0, grace=None)
            self.tell_everybody([(SAY("host.wakes"),)])
        try:
            message = read_client_message(message)
        except FormatError as error:
            answer: Judged | Refused | None = refused(None, "host.format", cause=str(error))
        else:
            answer = self.obey(seat, message)
        if answer:
            self.answer(seat, answer, reply=True)

    def obey(self, seat: int | None, message: object) -> Judged | Refused | None:
        """Make the change that a message asks for, or else give the answer to it."""
        table = self.table
        if not isinstance(message, ClientMessage):
            return refused(None, "host.format.type", type=type(message).__name__)
        if isinstance(message, Join):
            news = telling.recap(table) if message.recap else []
            [(_, update)] = telling.updates(table, [seat], news, self.templates, past=True)
            self.mail.append(Mail(seat, update, reply=True))
            return None
        if seat is None:
            return refused(message.position, "host.seat.spectator")
        if isinstance(message, Act):
            return self.act(seat, message)
        if stale := self.why_stale(message.position):
            return stale
        return self.resign(seat) if isinstance(message, Resign) else self.rematch()

    def act(self, seat: int, act: Act) -> Judged | Refused | None:
        table, action, position = self.table, act.action, act.position
        definition, game = table._definition, table._definition.game
        if isinstance(action, str):
            try:
                action = game.parse_action(action if _SEATED.match(action) else f"{seat}: {action}")
            except FormatError as error:
                return refused(position, "host.format", cause=str(error))
        is_ours = isinstance(action, definition.actions)
        if not is_ours and not isinstance(action, getattr(definition_of(action), "actions", ())):
            return refused(position, "host.format.action", action=show(action))
        if not hasattr(action, "seat"):
            return refused(position, "host.tie")
        if type(action.seat) is not int or action.seat != seat:
            return refused(position, "host.seat", seat=seat)
        sent, word = action, definition.race.word(action) if is_ours and definition.race else None
        if word is not None:
            at, touch = act.at_ms, act.touch_ms
            if at is None:
                at = touch = table._age if touch is None else touch
            sent = Shout(seat, word, at_ms=at, touch_ms=touch)
            if position < table._position:
                is_timed = act.at_ms is not None or act.touch_ms is not None
                return telling.passed(table, seat, word, position, sent if is_timed else None)
        if refusal := self.why_stale(position, seat) or self.why_closed(seat):
            return refusal
        if why := game.why_illegal(game.view(table._state, seat), action):
            return Refused(position, why.rule, "", details=telling.details_of(why))
        return self.hear(table._age, sent, by_a_person=True)

    def resign(self, seat: int) -> Refused | None:
        """If the game goes on, so does the position, and nobody's shout or move is spoilt."""
        if closed := self.why_closed(seat):
            return closed
        table = self.table
        resignations = (*table._resignations, Resignation(seat, table._log.count))
        self.table = evolve(table, resignations=resignations, unanswered=0)
        if self.table._ended:
            self.answer_window([Result.LATE] * len(table._window.shouts if table._window else ()))
            self.table = at_next_position(self.table)
            self.finished = to_record(self.table)
        self.tell_everybody([(SAY("host.resigns", seat=seat),)])
        return None

    def rematch(self) -> Refused | None:
        if not self.table._ended:
            return refused(self.table._position, "host.rematch")
        self.table = dealt_again(self.table)
        self.tell_everybody([])
        return None

    def why_stale(self, position: int, actor: int | None = None) -> Refused | None:
        if self.table._is_open(position, actor):
            return None
        return refused(position, "host.stale", position=position, present=self.table._position)

    def why_closed(self, seat: int) -> Refused | None:
        """Why a person can take no part in this game at a seat."""
        table = self.table
        if table._ended:
            id = "host.limit" if table.status is Status.STOPPED else "game.over"
            return refused(table._position, id)
        if seat in table.resigned:
            return refused(table._position, "host.resigned")
        return refused(table._position, "host.seat.bot", seat=seat) if table._bots[seat] else None

    # Legal actions

    def hear(self, age: int, sent: Any, *, by_a_person: bool) -> Judged | Refused | None:
        """Make a move, or leave a move or a shout to wait in the race, or else answer it."""
        table, referee = self.table, self.table._referee
        if referee is None or not (isinstance(sent, Shout) or referee.makes_moves_wait()):
            grace = referee.grace_after_a_move(table._age) if referee else None
            self.make([sent], by_a_person=by_a_person, grace=grace)
            return None
        answer = None
        if not isinstance(sent, Shout):
            if table._window and table._window.move is not None:
                return refused(table._position, "host.repeated")
            referee.hear_move(age, sent)
        elif (result := referee.hear_shout(age, sent)) is Result.LATE:
            answer = telling.forgiven(table, sent)
        elif result:
            answer = telling.judged(table, {referee.counted(age, sent): result})[sent.seat]
        if (referee.window, referee.grace) != (table._window, table._grace):
            self.table = evolve(table, window=referee.window, grace=referee.grace)
        return answer

    def close(self, referee: Referee) -> None:
        """End a race: answer all that waited, and make the actions that it comes to."""
        table, window = self.table, referee.window
        unasked = None if window else move_for(table, table._state.turn)
        closing, grace = referee.close(table._age, unasked)
        self.answer_window(closing.results, moved=closing.moved)
        waited = (*window.shouts, window.move) if window else ()
        by_a_person = any(one and not table._bots[one.seat] for one in waited)
        self.make(closing.actions, by_a_person=by_a_person, grace=grace)

    def answer_window(self, results: Sequence[Result], *, moved: bool = False) -> None:
        table, window = self.table, self.table._window
        if window and window.shouts:
            answers = telling.judged(table, dict(zip(window.shouts, results, strict=True)))
            for seat in sorted(answers):
                self.answer(seat, answers[seat])
            self.table = evolve(
                table, judged=tuple(sorted((dict(table._judged) | answers).items()))
            )
        if window and window.move is not None and not moved:
            self.answer(table._state.turn, refused(table._position, "host.stale.move"))

    def make(
        self, actions: Sequence[Any], *, by_a_person: bool, grace: Grace | None = None
    ) -> None:
        """Go to the next position, however many actions lead there. Cards move only here."""
        table, state, news = self.table, self.table._state, []
        for action in actions:
            after, events = table._definition.game.step(state, action)
            news.append(Made(state, action, events, after))
            state = after
        count = table._unanswered
        self.table = at_next_position(
            table,
            state=state,
            log=table._log.plus(actions),
            grace=grace,
            unanswered=0 if by_a_person else None if count is None else count + 1,
        )
        if news and table._definition.same_decision(table._state, actions[0], state):
            thoughts = tuple(one for one in table._thoughts if one._seat != actions[0].seat)
            self.table = evolve(
                self.table, decision=table._decision, age=table._age, thoughts=thoughts
            )
        if self.table._ended:
            self.finished = to_record(self.table)
        self.tell_everybody(news)

    # Mail

    def answer(self, seat: int | None, answer: Judged | Refused, *, reply: bool = False) -> None:
        answer = telling.worded(answer, seat, self.table.names, self.templates)
        self.mail.append(Mail(seat, answer, reply))

    def tell_everybody(self, news: News) -> None:
        if self.table._untold:
            self.table = evolve(self.table, untold=False)
        seats = (*range(len(self.table._bots)), None)
        updates = telling.updates(self.table, seats, news, self.templates)
        self.mail += [Mail(seat, update) for seat, update in updates]
