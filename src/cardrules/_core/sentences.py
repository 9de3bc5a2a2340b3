"""Whatever a player reads: an id with named values, and a template that words them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import is_
from string import Formatter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import attrs

from .cards import Card, Rank
from .errors import SetupError, show

if TYPE_CHECKING:
    from .variants import Variant

Templates: TypeAlias = Mapping[str, str | Callable[[Mapping[str, Any]], str]]
"""Templates by id. In place of one, a function may choose it from the sentence's values."""

GRAMMAR = {
    "seat": "seat {seat}",
    "list.comma": "{first}, {last}",
    "list.and": "{first} and {last}",
    "list.or": "{first} or {last}",
}
"""The templates from which the others' names and lists are made."""


def _plain(value: object) -> object:
    if isinstance(value, (Card, Rank)):
        return str(value)
    if value is None or isinstance(value, (str, int, Sentence, float)):
        return value
    return tuple(map(_plain, value)) if hasattr(value, "__iter__") else str(value)


def _plain_values(values: Mapping[str, object]) -> Mapping[str, Any]:
    plain = dict(values)
    for name, value in plain.items():
        if type(value) is not int:
            plain[name] = _plain(value)
    return MappingProxyType(plain)


@attrs.frozen
class Sentence:
    """Something for a player to read, as data. ``str`` gives it in English.

    >>> sentence = snap.why_illegal(snap.new(seed=7, dealer=1), snap.Flip(1)).details
    >>> sentence.id, dict(sentence.values)
    ('snap.turn', {'turn': 0, 'seat': 1})
    >>> print(sentence)
    It is seat 0's turn to flip, not seat 1's.
    """

    id: str
    """The key of its template."""
    values: Mapping[str, Any] = attrs.field(
        converter=_plain_values, hash=False, repr=lambda values: repr(dict(values))
    )
    """What fills the template: numbers, texts, sentences and tuples of them. A seat is its
    number, and a card its notation."""
    english: str = attrs.field(eq=False, repr=False)
    """The template to use when no other is given."""

    def under(self, variants: tuple[Variant, ...]) -> Sentence:
        """The sentence as these variants word it."""
        templates = templates_of(variants)
        worded: Sentence = _reworded(self, templates) if templates else self
        return worded

    def __str__(self) -> str:
        return say(self)

    def __reduce__(self) -> tuple[object, ...]:
        return Sentence, (self.id, dict(self.values), self.english)


@attrs.frozen(eq=False)
class Sentences:
    """A table of English templates. Call it with an id and values to get a sentence.

    >>> SAY = kit.Sentences({"war.won": "{seat:Name} wins {count:# card|# cards}."})
    >>> print(SAY("war.won", seat=1, count=2))
    Seat 1 wins 2 cards.
    """

    templates: Mapping[str, str] = attrs.field(factory=dict)
    """The templates by id."""

    def __call__(self, id: str, /, **values: object) -> Sentence:
        if id not in self.templates:
            raise SetupError(f"there is no template for the sentence {show(id)}")
        return Sentence(id, values, self.templates[id])


@lru_cache(maxsize=128)
def templates_of(variants: tuple[Variant, ...]) -> Mapping[str, str]:
    """The variants' templates. Each overrules those that it includes, and then those before it."""

    def depth(variant: Variant) -> int:
        return max((1 + depth(included) for included in variant.includes), default=0)

    return {id: text for one in sorted(variants, key=depth) for id, text in one.sentences.items()}


def _reworded(value: Any, templates: Mapping[str, str]) -> Any:
    """The value with these templates in its sentences, or itself if it uses none of them."""
    if isinstance(value, tuple):
        items = tuple([_reworded(item, templates) for item in value])
        return value if all(map(is_, items, value)) else items
    if not isinstance(value, Sentence):
        return value
    old = tuple(value.values.values())
    if (new := _reworded(old, templates)) is old and value.id not in templates:
        return value
    values = dict(zip(value.values, new, strict=True))
    return Sentence(value.id, values, templates.get(value.id, value.english))


class Piece(NamedTuple):
    """A run of a worded sentence, for a frontend that colours names and cards."""

    kind: Literal["text", "name", "card"]
    """What it is."""
    text: str
    """Its characters."""


def say(sentence: Sentence, names: Sequence[str] = (), templates: Templates | None = None) -> str:
    """Word a sentence. ``names`` are by seat, and ``templates`` overrule the English."""
    return "".join(_Speaker(names, templates or {}).sentence(sentence))


def pieces(
    sentence: Sentence, names: Sequence[str] = (), templates: Templates | None = None
) -> tuple[Piece, ...]:
    """As :func:`say`, cut into names, cards and the text between them."""
    runs = _Speaker(names, templates or {}).sentence(sentence)
    return tuple(Piece(getattr(run, "kind", "text"), str(run)) for run in runs)


def seat_name(seat: int, names: Sequence[str] = (), templates: Templates | None = None) -> str:
    """What to call a seat: its name, or else "Seat 2"."""
    return _Speaker(names, templates or {}).name(seat, capital=True)


def capitalized(text: str) -> str:
    """The text with its first letter in upper case, and the rest as it is."""
    return text[:1].upper() + text[1:]


class _Name(str):
    kind = "name"


class _Card(str):
    kind = "card"


@lru_cache(maxsize=1 << 10)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


@attrs.define
class _Speaker:
    """Words sentences as lists of texts, in which names and cards are marked by their class."""

    names: Sequence[str]
    templates: Templates

    def sentence(self, sentence: Sentence) -> list[str]:
        return self._fill(sentence.id, sentence.english, sentence.values)

    def name(self, seat: int, *, capital: bool) -> str:
        if 0 <= seat < len(self.names) and self.names[seat]:
            return self.names[seat]
        text = "".join(self._fill("seat", GRAMMAR["seat"], {"seat": seat}))
        return capitalized(text) if capital else text

    def _fill(self, id: str, english: str, values: Mapping[str, Any]) -> list[str]:
        template, runs = self.templates.get(id, english), []
        try:
            for text, name, form, _ in _parsed(
                template(values) if callable(template) else template
            ):
                if text:
                    runs.append(text)
                if name is not None:
                    runs += self._value(values[name], form or "")
        except SetupError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            cause = f"it has no value {error}" if isinstance(error, KeyError) else error
            raise SetupError(
                f"the template for {id!r}, {show(template)}, cannot be filled: {cause}. "
                f"Its values are: {', '.join(values) or 'none'}."
            ) from None
        return runs

    def _value(self, value: Any, form: str) -> list[str]:
        if isinstance(value, list):  # worded already
            return value
        is_list = isinstance(value, tuple)
        if form in ("", "and", "or"):
            if is_list:
                worded = [self._value(item, "") for item in value]
                return self._list(worded, f"list.{form or 'comma'}")
            return self.sentence(value) if isinstance(value, Sentence) else [str(value)]
        if form in ("name", "Name"):
            if is_list:
                named = [self._value(seat, "name" if at else form) for at, seat in enumerate(value)]
                return self._list(named, "list.and")
            return [_Name(self.name(value, capital=form == "Name"))]
        if form == "cards":
            cards = value if is_list else [value]
            return [run for card in cards for run in (" ", _Card(card))][1:]
        if "|" in form:
            one, other = form.split("|")
            count = len(value) if is_list else value
            return [(one if count == 1 else other).replace("#", str(count))]
        raise ValueError(f"{form!r} is not one of name, Name, cards, and, or and one|other")

    def _list(self, items: list[list[str]], last_join: str) -> list[str]:
        joined = items[0] if items else []
        for count, item in enumerate(items[1:], 2):
            id = last_join if count == len(items) else "list.comma"
            joined = self._fill(id, GRAMMAR[id], {"first": joined, "last": item})
        return joined
