"""Game records: a setup and its actions, in TOML that people can type.

>>> record = records.loads('''
... game = "snap"
... seed = 7
... dealer = 1
... actions = ["0: flip", "1: flip"]
... ''')
>>> records.replay(record).stock_sizes
(25, 25)
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from functools import cache
from typing import Any

import attrs

from . import snap, snitchems
from ._core.cards import MAX_TEXT, Card, Cards, narrow, spell
from ._core.errors import FormatError, IllegalAction, RefusedText, SetupError, show
from ._core.games import find_definition, find_game
from ._core.notation import find_seat, number_seats
from ._core.seats import as_int
from ._core.setup import MAX_INT, check_cards, check_list, check_per_seat
from ._core.variant import Variant, VariantSpec, option_fields
from ._wire.files import write_atomically
from ._wire.limits import MAX_RECORD
from ._wire.reading import Node
from ._wire.shapes import write_variant
from ._wire.toml import parse_toml, toml_pair, toml_value
from ._wire.values import FORMAT, check_format

__all__ = ["Record", "dumps", "loads", "read", "replay", "write"]

_KEYS = (
    *("format", "game", "players", "dealer", "variants", "names", "seed", "deck"),
    *("actions", "tags"),
)
_MAX_NAME = 200
_MAX_TAG = 2_000
_MAX_TAGS = 100
_MAX_ACTIONS = 1_000_000
_WIDTH = 80


class _Tags(Mapping[str, str]):
    """A mapping that cannot change, so that a record can be hashed."""

    def __init__(self, tags: Mapping[str, str]) -> None:
        if not isinstance(tags, Mapping) or len(tags) > _MAX_TAGS:
            raise SetupError(f"tags must be a table of up to {_MAX_TAGS} texts, not {show(tags)}")
        self._tags = {
            _text(key, "a tag's name", _MAX_NAME): _text(text, f"the tag {show(key)}", _MAX_TAG)
            for key, text in tags.items()
        }

    def __getitem__(self, key: str) -> str:
        return self._tags[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tags)

    def __len__(self) -> int:
        return len(self._tags)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr(self._tags)


def _stored_seed(seed: int | str | None) -> int | str | None:
    """The seed as it is written: a number that some readers would round is its digits."""
    return str(seed) if isinstance(seed, int) and abs(seed) > MAX_INT else seed


@attrs.frozen(init=False)
class Record:
    """A game's setup, as ``new`` takes it, with the actions played and the players' names.

    The setup is checked, and actions given as text are read. Whether they are legal is for
    :func:`replay` to say. Without ``players``, there is one for each of the ``names``. A name
    may stand for its seat, as the ``dealer`` and in an action's text.

    >>> record = records.Record("snap", seed=7, names=["Anna", "Ben", "Cy"], actions=["Cy: snap"])
    >>> record.players, record.actions
    (3, (Call(seat=2, word='snap'),))
    """

    game: str
    """The game's name."""
    players: int
    """How many seats were dealt in."""
    dealer: int | None
    """The dealer's seat; ``None`` leaves it to the seed, or to seat 0 with a deck."""
    variants: tuple[Variant, ...]
    """The variants in play, with those that they include, sorted by id."""
    seed: int | str | None = attrs.field(eq=_stored_seed)
    """The seed, if there is no deck."""
    deck: tuple[Card, ...] | None = attrs.field(repr=lambda deck: repr(deck and spell(deck)))
    """The deck, top first, if there is no seed."""
    actions: tuple[Any, ...]
    """The game's actions, in order."""
    names: tuple[str, ...]
    """A name for each seat, or none."""
    tags: Mapping[str, str] = attrs.field(kw_only=True)
    """Texts about the game, such as its event, date and place. Play takes no notice of them."""

    def __init__(
        self,
        game: str,
        *,
        players: int | None = None,
        dealer: int | str | None = None,
        variants: Iterable[VariantSpec] = (),
        seed: int | str | None = None,
        deck: Cards | None = None,
        actions: Iterable[object] = (),
        names: Iterable[str] = (),
        tags: Mapping[str, str] | None = None,
    ) -> None:
        named = tuple(_text(name, "a name", _MAX_NAME) for name in check_list(names, "names"))
        if players is None:
            players = max(2, len(named))
        if isinstance(dealer, str):
            try:
                dealer = find_seat(dealer, named)
            except FormatError as error:
                raise SetupError(f"dealer: {error}") from None
        cards = None if deck is None else check_cards(deck, "deck")
        start = find_game(game).new(
            players=players, dealer=dealer, variants=variants, seed=seed, deck=cards
        )
        self.__attrs_init__(
            start.game,
            start.players,
            None if dealer is None else start.dealer,
            start.variants,
            seed if isinstance(seed, str) else as_int(seed),
            cards,
            tuple(_actions(start.game, actions, named)),
            named and tuple(check_per_seat(named, start.players, "names")),
            tags=_Tags({} if tags is None else tags),
        )


def _actions(game: str, actions: Iterable[object], names: tuple[str, ...]) -> Iterator[object]:
    """Read each action. One given as an object must read back from its text, to be saved."""
    parse_action = find_game(game).parse_action

    @cache
    def parse(text: str) -> object:
        try:
            return parse_action(text)
        except FormatError:
            if len(text) > MAX_TEXT or (numbered := number_seats(text, names)) == text:
                raise
        try:
            return parse_action(numbered)
        except FormatError as error:
            raise FormatError(f"in {show(text)}: {error}") from None

    for number, action in enumerate(check_list(actions, "actions", _MAX_ACTIONS), 1):
        try:
            is_action = isinstance(action, snap.Action | snitchems.Action)
            if not (is_action or isinstance(action, str)):
                raise FormatError(f"{show(action)} is not an action of {game}")
            read = parse(str(action))
            if is_action and read != action:
                raise FormatError(f"{show(action)} cannot be written in the notation")
        except FormatError as error:
            raise FormatError(f"action {number}: {error}") from None
        yield read


def _text(text: object, what: str, most: int) -> str:
    if not isinstance(text, str) or len(text) > most:
        raise SetupError(f"{what} is a text of up to {most:,} characters, not {show(text)}")
    if any("\ud800" <= sign <= "\udfff" for sign in text):
        raise SetupError(f"{what} must be valid Unicode, not {show(text)}")
    return text


def replay(record: Record, upto: int | None = None) -> Any:
    """The game's state after ``upto`` actions, or after all of them.

    An illegal action raises :class:`~cardrules.IllegalAction`, whose message gives its number,
    counting from 1.
    """
    count = len(record.actions) if upto is None else as_int(upto)
    if count is None or not 0 <= count <= len(record.actions):
        raise SetupError(f"upto must be from 0 to {len(record.actions)}, not {show(upto)}")
    game = find_game(record.game)
    state = game.new(
        players=record.players,
        dealer=record.dealer,
        variants=record.variants,
        seed=record.seed,
        deck=record.deck,
    )
    for number, action in enumerate(record.actions[:count], 1):
        try:
            state = game.apply(state, action)
        except IllegalAction as error:
            message = f"action {number} ({action}) is refused: {error.message}"
            raise IllegalAction(error.rule, message) from None
    return state


def loads(
    text: str | bytes, *, variants: Iterable[type[Variant]] = (), encoding: str | None = None
) -> Record:
    """Read a record's text, or raise :class:`~cardrules.FormatError`.

    ``variants`` names rule classes that are not installed. If it is the setup that is refused,
    the error is a :class:`~cardrules.SetupError` too. Bytes are read in ``encoding``. Without
    it, those that are not Unicode are read as Windows-1252, with a ``UnicodeWarning``.
    """
    return _record(parse_toml(text, encoding), variants)


def _record(node: Node, variants: Iterable[type[Variant]]) -> Record:
    given: dict[str, Any] = dict(node.mapping())
    for key in given.keys() & {"format", "players", "dealer", "seed"}:
        given[key] = _as_meant(given[key], text_too=key != "seed")
    if "format" in given:
        check_format(Node(given.pop("format"), "format"))
    node.allow(_KEYS)
    if isinstance(tags := given.get("tags"), dict):
        given["tags"] = {key: _tag(key, value) for key, value in tags.items()}
    name = node["game"].text()
    node["actions"].of_type(list, "a list")
    try:
        if "variants" in given:
            specs = node["variants"].of_type(list, "a list")
            given["variants"] = find_definition(name).variants.resolve(specs, variants)
        return Record(**given)
    except SetupError as error:
        raise RefusedText(str(error)) from None


def _as_meant(value: object, *, text_too: bool = True) -> object:
    """The whole number meant by ``2.0`` or ``"2"``. Anything else is kept."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_INT:
        return int(value)
    if text_too and isinstance(value, str) and re.fullmatch("[0-9]{1,9}", narrow(value).strip()):
        return int(value)
    return value


def _tag(key: str, value: object) -> object:
    """A tag's text. People leave the quotes off a date or a number."""
    if key in _KEYS and not isinstance(value, str):
        raise FormatError(f"{key} is no tag: move it above [tags], which takes every line below")
    is_small_number = type(value) is int and abs(value) <= MAX_INT
    return str(value) if is_small_number or isinstance(value, date | time) else value


def dumps(record: Record) -> str:
    """A record's text, which :func:`loads` reads back as an equal record."""
    setup = {
        "format": FORMAT,
        "game": record.game,
        "players": record.players,
        "dealer": record.dealer,
        "variants": list(map(_shortest, record.variants)) or None,
        "names": list(record.names) or None,
        "seed": _stored_seed(record.seed),
    }
    lines = [toml_pair(key, value) for key, value in setup.items() if value is not None]
    if deck := record.deck:
        rows = [spell(deck[at : at + 13]) for at in range(0, len(deck), 13)]
        lines += ['deck = """', *rows, '"""']
    rows = []
    for action in record.actions:
        entry = f" {toml_value(str(action))},"
        if not rows or len(rows[-1]) + len(entry) > _WIDTH:
            rows.append(" ")
        rows[-1] += entry
    lines += ["actions = [", *rows, "]"]
    if record.tags:
        lines += ["", "[tags]", *(toml_pair(*tag) for tag in record.tags.items())]
    return "\n".join([*lines, ""])


def _shortest(variant: Variant) -> object:
    """The name alone, or with the options that are not at their defaults."""
    spec = write_variant(variant)
    for key, field in option_fields(type(variant)).items():
        if getattr(variant, field.name) == field.default:
            del spec[key]
    return spec if len(spec) > 1 else variant.name


def read(
    path: str | os.PathLike[str],
    *,
    variants: Iterable[type[Variant]] = (),
    encoding: str | None = None,
) -> Record:
    """Read a record's file, as :func:`loads` does. A file that will not open is an ``OSError``."""
    with open(path, "rb") as file:
        data = file.read(MAX_RECORD + 1)
    try:
        return _record(parse_toml(data, encoding, os.fspath(path)), variants)
    except FormatError as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def write(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record's file atomically: if that fails, the old file is left as it was."""
    data = dumps(record).encode()
    if len(data) > MAX_RECORD:
        raise FormatError(f"the record is larger than the limit of {MAX_RECORD:,} bytes")
    write_atomically(path, data)
