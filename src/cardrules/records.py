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
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import attrs

from . import snap, snitchems
from ._core.cards import Card, Cards, spell
from ._core.errors import FormatError, IllegalAction, RefusedText, SetupError, show
from ._core.seats import whole
from ._core.setup import check_cards, check_list, check_per_seat
from ._core.variant import Variant, VariantSpec, option_fields
from ._games import find_game, resolve_variants
from ._wire.common import write_variant
from ._wire.files import write_atomically
from ._wire.limits import MAX_RECORD
from ._wire.toml import parse_toml, toml_value
from ._wire.values import FORMAT, check_format

__all__ = ["Record", "dumps", "loads", "read", "replay", "write"]

_KEYS = ("format", "game", "players", "dealer", "variants", "names", "seed", "deck", "actions")
_MAX_NAME = 200
_MAX_ACTIONS = 1_000_000
_WIDTH = 80


@attrs.frozen(init=False)
class Record:
    """A game's setup, as ``new`` takes it, with the actions played and the players' names.

    The setup is checked, and actions given as text are read. Whether they are legal is for
    :func:`replay` to say.
    """

    game: str
    """The game's name."""
    players: int
    """How many seats were dealt in."""
    dealer: int | None
    """The dealer's seat; ``None`` leaves it to the seed, or to seat 0 with a deck."""
    variants: tuple[Variant, ...]
    """The variants in play, with those that they include, sorted by id."""
    seed: int | str | None
    """The seed, if there is no deck."""
    deck: tuple[Card, ...] | None = attrs.field(repr=lambda deck: repr(deck and spell(deck)))
    """The deck, top first, if there is no seed."""
    actions: tuple[Any, ...]
    """The game's actions, in order."""
    names: tuple[str, ...]
    """A name for each seat, or none."""

    def __init__(
        self,
        game: str,
        *,
        players: int = 2,
        dealer: int | None = None,
        variants: Iterable[VariantSpec] = (),
        seed: int | str | None = None,
        deck: Cards | None = None,
        actions: Iterable[object] = (),
        names: Iterable[str] = (),
    ) -> None:
        cards = None if deck is None else check_cards(deck, "deck")
        start = find_game(game).new(
            players=players, dealer=dealer, variants=variants, seed=seed, deck=cards
        )
        self.__attrs_init__(
            start.game,
            start.players,
            None if dealer is None else start.dealer,
            start.variants,
            seed if isinstance(seed, str) else whole(seed),
            cards,
            tuple(_actions(start.game, actions)),
            _names(names, start.players),
        )


def _actions(game: str, actions: Iterable[object]) -> Iterator[object]:
    """Read each action. One given as an object must read back from its text, to be saved."""
    parse = cache(find_game(game).parse_action)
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


def _names(names: Iterable[str], players: int) -> tuple[str, ...]:
    given = check_list(names, "names")
    for name in given:
        if not isinstance(name, str) or len(name) > _MAX_NAME:
            raise SetupError(f"a name is a text of up to {_MAX_NAME} characters, not {show(name)}")
        if any("\ud800" <= sign <= "\udfff" for sign in name):
            raise SetupError(f"the name {show(name)} is not valid Unicode")
    return tuple(check_per_seat(given, players, "names")) if given else ()


def replay(record: Record, upto: int | None = None) -> Any:
    """The game's state after ``upto`` actions, or after all of them.

    An illegal action raises :class:`~cardrules.IllegalAction`, whose message gives its number,
    counting from 1.
    """
    count = len(record.actions) if upto is None else whole(upto)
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


def loads(text: str | bytes, *, variants: Iterable[type[Variant]] = ()) -> Record:
    """Read a record's text, or raise :class:`~cardrules.FormatError`.

    ``variants`` names rule classes that are not installed. If it is the setup that is refused,
    the error is a :class:`~cardrules.SetupError` too.
    """
    node = parse_toml(text)
    given: dict[str, Any] = dict(node.mapping())
    if "format" in given:
        check_format(node["format"])
        del given["format"]
    node.allow(_KEYS)
    name = node["game"].text()
    node["actions"].of_type(list, "a list")
    try:
        if "variants" in given:
            specs = node["variants"].of_type(list, "a list")
            given["variants"] = resolve_variants(name, specs, variants)
        return Record(**given)
    except SetupError as error:
        raise RefusedText(str(error)) from None


def dumps(record: Record) -> str:
    """A record's text, which :func:`loads` reads back as an equal record."""
    setup = {
        "format": FORMAT,
        "game": record.game,
        "players": record.players,
        "dealer": record.dealer,
        "variants": list(map(_shortest, record.variants)) or None,
        "names": list(record.names) or None,
        "seed": record.seed,
    }
    lines = [f"{key} = {toml_value(value)}" for key, value in setup.items() if value is not None]
    if deck := record.deck:
        lines += ['deck = """', *(spell(deck[at : at + 13]) for at in range(0, 52, 13)), '"""']
    rows: list[str] = []
    for action in record.actions:
        entry = f" {toml_value(str(action))},"
        if not rows or len(rows[-1]) + len(entry) > _WIDTH:
            rows.append(" ")
        rows[-1] += entry
    return "\n".join([*lines, "actions = [", *rows, "]", ""])


def _shortest(variant: Variant) -> object:
    """The name alone, or with the options that are not at their defaults."""
    spec = write_variant(variant)
    for key, field in option_fields(type(variant)).items():
        if getattr(variant, field.name) == field.default:
            del spec[key]
    return spec if len(spec) > 1 else variant.name


def read(path: str | os.PathLike[str], *, variants: Iterable[type[Variant]] = ()) -> Record:
    """Read a record's file, as :func:`loads` does. A file that will not open is an ``OSError``."""
    with open(path, "rb") as file:
        data = file.read(MAX_RECORD + 1)
    try:
        return loads(data, variants=variants)
    except FormatError as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def write(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record's file atomically: if that fails, the old file is left as it was."""
    data = dumps(record).encode()
    if len(data) > MAX_RECORD:
        raise FormatError(f"the record is larger than the limit of {MAX_RECORD:,} bytes")
    write_atomically(path, data)
