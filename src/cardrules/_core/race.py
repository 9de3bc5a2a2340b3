"""Races: shouts, their results, and the one function that closes a race, whoever keeps the time."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import lru_cache
from math import inf
from numbers import Real
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from .checks import MAX_INT
from .errors import SetupError, show
from .game import Game
from .seats import as_int, to_seat
from .values import Refusal

A = TypeVar("A", covariant=True)

_MAX_WORD = 200


def to_word(word: str) -> str:
    """The one spelling of a word: lower case, single spaces, no exclamation mark.

    What is no short text is kept, for the rules to refuse.
    """
    return _spelling(word) if isinstance(word, str) and len(word) <= _MAX_WORD else word


@lru_cache(maxsize=256)
def _spelling(word: str) -> str:
    return unicodedata.normalize("NFC", " ".join(word.lower().split()).rstrip("! "))


def to_ms(time: Any) -> int:
    """Any finite number of milliseconds, as a whole number that JSON keeps exact."""
    if (whole := as_int(time)) is not None:
        time = whole
    is_number = isinstance(time, (int, Real)) and not isinstance(time, bool)
    if not (is_number and -inf < time < inf):
        raise SetupError(f"a time is a finite number of milliseconds, not {show(time)}")
    return int(round(max(-MAX_INT, min(time, MAX_INT)), 0))


def _touch(time: Any) -> int | None:
    return None if time is None else to_ms(time)


@attrs.frozen
class Shout:
    """A call with its timing, for a game's judge. All shouts share one clock, with any zero."""

    seat: int = attrs.field(converter=to_seat)
    """Who shouted."""
    word: str = attrs.field(converter=to_word)
    """What they shouted."""
    at_ms: int = attrs.field(kw_only=True, converter=to_ms)
    """When, in whole milliseconds."""
    touch_ms: int | None = attrs.field(kw_only=True, default=None, converter=_touch)
    """When they slapped the pile or grabbed the object, if they did."""


class Result(StrEnum):
    """What became of a shout."""

    WON = "won"
    """It won the race."""
    TIED = "tied"
    """It tied with others, and the cards became a pool."""
    WRONG = "wrong"
    """It was a wrong call."""
    LATE = "late"
    """Another call came first."""
    VOID = "void"
    """It could win nothing, and costs nothing."""
    REPEATED = "repeated"
    """An earlier shout of the same seat counts instead."""
    REFUSED = "refused"
    """Its call would be illegal."""


@attrs.frozen
class Judgement(Generic[A]):
    """What a game's judge makes of the shouts at one position."""

    actions: tuple[A, ...]
    """The actions to apply, in order."""
    results: tuple[Result, ...]
    """One result for each shout, in the order given."""


@attrs.frozen(kw_only=True)
class Race:
    """How the seats of a game race to call. Most of these are given a state or a view.

    The seat in turn has its ordinary action too, such as a flip, which ``legal_actions`` lists
    first. An action with no ``seat``, such as a tie, is one that only the judge makes.
    """

    words: Callable[[Any, int | None], tuple[str, ...]]
    """The words worth a key or a button for a seat; for ``None``, all."""
    call: Callable[[int, str], Any]
    """The action of a seat that calls a word."""
    word: Callable[[Any], str | None]
    """The word of an action, or ``None`` if it is no call."""
    contested: Callable[[Any], bool]
    """Whether there is something to race for. The turn then waits for the shouts."""
    judge: Callable[[Any, Sequence[Shout]], Judgement[Any]]
    """What all the shouts made at one state come to."""
    needs_touch: Callable[[Any], bool] = lambda state: False
    """Whether a shout wins only with a touch."""
    tie_ms: Callable[[Any], int | None] = lambda state: None
    """How far behind the first a shout can be and still tie; ``None`` if no shouts tie,
    even in the same millisecond."""
    waits_for_all: Callable[[Any], bool] = lambda state: False
    """Whether silence counts, so that the race is judged even with no shout."""
    why: Callable[[Any, Shout, Result], Refusal | None] = lambda state, shout, result: None
    """The rule and the sentence that say why a shout at a state was void, late or wrong."""
    wins: Callable[[Any, Any], bool] | None = None
    """Given a view and a legal call, whether it would win unopposed. It only makes bots quicker:
    without it, they ask the judge about a sampled state."""


class Closing(NamedTuple):
    """How a race ends."""

    actions: tuple[Any, ...]
    """What to apply: the calls that count, or else the turn's action if that was asked for."""
    results: tuple[Result, ...]
    """One for each shout."""
    moved: bool
    """Whether the turn's action is made."""


def result_alone(
    game: Game[Any, Any, Any], race: Race, state: Any, shout: Shout
) -> tuple[Result, bool]:
    """The result of a shout that nobody opposes, and whether it changes anything.

    One that is refused, void, or wrong with nothing to lose is free, so it must not end a
    position: a player could repeat it to stop the game.
    """
    ruling = race.judge(state, [shout])
    [result] = ruling.results
    if result in (Result.WON, Result.REFUSED, Result.VOID):
        return result, result is Result.WON
    return result, any(game.apply(state, action) != state for action in ruling.actions)


def close_race(race: Race, state: Any, shouts: Sequence[Shout], move: Any = None) -> Closing:
    """Decide a position, given the shouts that came in time and any move of the seat in turn.

    A shout comes before the move, which was meant for a position that has then passed.
    """
    ruling = race.judge(state, shouts) if shouts or race.waits_for_all(state) else _NOTHING
    if ruling.actions or move is None:
        return Closing(ruling.actions, ruling.results, moved=False)
    return Closing((move,), ruling.results, moved=True)


_NOTHING: Judgement[Any] = Judgement((), ())
