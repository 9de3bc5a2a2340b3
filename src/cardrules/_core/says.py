"""Actions that are written and read by one template, such as ``"{card} takes {taken}"``."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from operator import attrgetter
from string import Formatter
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from .cards import Card, Rank, parse_cards, spell, to_card, to_cards
from .errors import FormatError, SetupError, show
from .notation import read_seat, tidy
from .seats import to_seat


@attrs.frozen
class Action:
    """The base of a game's actions. ``says`` is the notation after the seat.

    >>> import attrs
    >>> @attrs.frozen
    ... class Bid(kit.Action):
    ...     says = "bids {tricks} in {suit}"
    ...     tricks: int
    ...     suit: Suit
    >>> print(Bid(2, 7, Suit.HEARTS))
    2: bids 7 in hearts

    A field is a ``Card``, a ``tuple[Card, ...]``, which is kept sorted, an ``int``, an enum or a
    ``Literal``. Of several templates, the last that omits only fields at their default is used.
    """

    says: ClassVar[str | tuple[str, ...]]
    """The template, or several."""
    sealed: ClassVar[bool] = False
    """Whether the others learn only that the seat has chosen, as with a secret bid. Among seats
    that decide at once, it is played only when all have chosen, in order of seat."""

    seat: int = attrs.field(converter=to_seat)
    """Who acts."""

    def __attrs_post_init__(self) -> None:
        for name, convert in notation(type(self)).cards:
            if type(value := getattr(self, name)) is not Card or convert is not to_card:
                object.__setattr__(self, name, convert(value))

    def __str__(self) -> str:
        fields, forms, _ = notation(type(self))
        fit = (f for f in forms[::-1] if all(getattr(self, k) == v for k, v in f.left_out.items()))
        words = {name: field.write(getattr(self, name)) for name, field in fields.items()}
        return f"{self.seat}: {next(fit).template.format_map(words)}".rstrip()


A = TypeVar("A", bound=Action)


class _Word(NamedTuple):
    """How one type of field is spelt."""

    pattern: str
    example: str
    write: Callable[[Any], str]
    read: Callable[[str], object]


class _Form(NamedTuple):
    template: str
    pattern: re.Pattern[str]
    left_out: Mapping[str, object]


class Notation(NamedTuple):
    """All that follows from an action's class."""

    fields: Mapping[str, _Word]
    forms: Sequence[_Form]
    cards: Sequence[tuple[str, Callable[[Any], object]]]
    """The fields that hold cards, each with what tidies it."""


def _sorted(cards: Any) -> tuple[Card, ...]:
    if type(cards) is tuple and (not cards or (len(cards) == 1 and type(cards[0]) is Card)):
        return cards
    return tuple(sorted(to_cards(cards), key=attrgetter("_index")))


def _cards(text: str) -> tuple[Card, ...]:
    return () if text == "nothing" else parse_cards(text)


def _word(kind: Any, where: str) -> _Word:
    if kind is Card:
        return _Word(".+?", "7D", str, Card.parse)
    if kind == tuple[Card, ...]:
        return _Word(".+?", "3C 4H", lambda cards: spell(cards) or "nothing", _cards)
    if kind is int:
        return _Word("-?[0-9]{1,9}", "2", str, int)
    if kind is Rank:
        words: dict[Any, str] = {rank: str(rank) for rank in Rank}
    elif get_origin(kind) is Literal:
        words = {value: str(value) for value in get_args(kind)}
    elif isinstance(kind, type) and issubclass(kind, Enum):
        words = {member: member.name.lower().replace("_", " ") for member in kind}
    else:
        raise SetupError(
            f"{where} must be a Card, a tuple[Card, ...], an int, an enum or a Literal"
        )
    values = {tidy(text): value for value, text in words.items()}
    pattern, example = "|".join(map(re.escape, values)), "|".join(list(words.values())[:4])
    return _Word(pattern, example, lambda value: words.get(value, str(value)), values.__getitem__)


def _notation(cls: type[Action]) -> Notation:
    """Read a class's templates, or raise ``SetupError``."""
    if "__attrs_attrs__" not in vars(cls) or not hasattr(cls, "says"):
        raise SetupError(
            f"{cls.__name__} needs @attrs.frozen, and a notation: says = 'plays {{card}}'"
        )
    hints, own = get_type_hints(cls), attrs.fields(cls)[1:]
    fields = {one.name: _word(hints[one.name], f"{cls.__name__}.{one.name}") for one in own}
    forms: list[_Form] = []
    for template in [cls.says] if isinstance(cls.says, str) else cls.says:
        pattern, left_out = "", {one.name: one.default for one in own}
        for text, name, _, _ in Formatter().parse(template):
            pattern += re.escape(text.lower())
            if name is not None:
                if left_out.pop(name, cls) is cls:
                    raise SetupError(f"{cls.__name__} says {{{name}}}, which is no field, or twice")
                pattern += f"(?P<{name}>{fields[name].pattern})"
        if missing := [k for k, start in left_out.items() if start is attrs.NOTHING or not forms]:
            raise SetupError(f"{cls.__name__} must say its {missing[0]}: {template!r} does not")
        forms.append(_Form(template, re.compile(pattern), left_out))
    tidiers: dict[object, Any] = {Card: to_card, tuple[Card, ...]: _sorted}
    return Notation(fields, forms, [(k, tidiers[hints[k]]) for k in fields if hints[k] in tidiers])


notation = cast(Callable[[type[Action]], Notation], cache(_notation))


def read_action(classes: Iterable[type[A]], text: str) -> A:
    """The action that a text spells, or ``FormatError``."""
    forms = [(cls, notation(cls).fields, form) for cls in classes for form in notation(cls).forms]
    examples = [
        f"0: {form.template.format_map({name: word.example for name, word in fields.items()})}"
        for _, fields, form in forms
    ]
    (seat, rest), cause = read_seat(text, examples[0]), None
    for cls, fields, form in forms:
        if found := form.pattern.fullmatch(rest):
            try:
                return cls(seat, **{k: fields[k].read(v) for k, v in found.groupdict().items()})
            except FormatError as error:
                cause = cause or error
    hint = f"write {' or '.join(map(repr, examples))}"
    raise FormatError(f"{show(text)} is not an action: {cause or hint}")


def read_hidden(classes: Iterable[type[A]], text: str) -> tuple[type[A] | None, dict[str, object]]:
    """The class and the fields of an action made face down, with ``??`` for each hidden card."""
    for cls in classes:
        fields, forms, cards = notation(cls)
        for form in forms:
            if cards and (found := form.pattern.fullmatch(tidy(text))):
                return cls, dict(form.left_out) | {
                    name: word.upper().split() if name in dict(cards) else fields[name].read(word)
                    for name, word in found.groupdict().items()
                }
    return None, {}
