"""A record as a value: checked when it is made, and replayed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar, overload

import attrs

from .._core.cards import MAX_TEXT, Card, Cards, spell
from .._core.checks import check_cards, check_count, check_list, check_seat
from .._core.definition import Definition
from .._core.errors import FormatError, IllegalAction, SetupError, show
from .._core.game import A, AnyState, Game, S, V
from .._core.notation import find_seat, number_seats
from .._core.registry import check_same_game, find_definition
from .._core.seats import as_int
from .._core.shuffle import exact_seed
from .._core.variants import Variant, VariantSpec
from .._wire.toml import parse_toml, toml_pair
from ..narration import tell_refusal
from ._start import SETUP, read_start, write_start

T = TypeVar("T")

_MAX_NAME = 200
_MAX_TAG = 2_000
_MAX_TAGS = 100
_MAX_ACTIONS = 1_000_000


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


@attrs.frozen(init=False)
class Record:
    """A game's setup, as ``new`` takes it, with the actions played and the players' names.

    The setup is checked, and actions given as text are read. Whether they are legal is for
    :func:`replay` to say. Without ``players``, there is one for each of the ``names``. A name
    may stand for its seat, as the ``dealer``, in ``resigned`` and in an action's text.

    >>> record = records.Record("snap", seed=7, names=["Anna", "Ben", "Cy"], actions=["Cy: snap"])
    >>> record.players, record.actions
    (3, (Call(seat=2, word='snap'),))
    """

    game: str
    """The game's name."""
    players: int
    """How many seats were dealt in."""
    dealer: int | None
    """The dealer's seat; ``None`` leaves it to the seed or the start, or to seat 0 with a deck."""
    variants: tuple[Variant, ...]
    """The variants in play, with those that they include, sorted by id."""
    seed: int | str | None = attrs.field(eq=exact_seed)
    """The seed, if the cards come from one."""
    deck: tuple[Card, ...] | None = attrs.field(repr=lambda deck: repr(deck and spell(deck)))
    """The deck, top first, if the cards come from one."""
    actions: tuple[Any, ...]
    """The game's actions, in order."""
    names: tuple[str, ...]
    """A name for each seat, or none."""
    start: Any = attrs.field(kw_only=True)
    """The state that play starts from, in place of a seed or a deck, or ``None``. The players,
    the dealer and the variants are then its own."""
    tags: Mapping[str, str] = attrs.field(kw_only=True)
    """Texts about the game, such as its event, date and place. Play takes no notice of them."""
    resigned: tuple[int, ...] = attrs.field(kw_only=True)
    """The seats that resigned, in the order in which they did."""
    luck: str | None = attrs.field(kw_only=True)
    """In a game that shuffles again, the secret that the host put in place of the game's own
    luck, since that of a deck or a start can be worked out. Otherwise ``None``."""
    luck_after: int = attrs.field(kw_only=True)
    """How many actions had been made when ``luck`` came in."""

    def __init__(
        self,
        game: str | Game[Any, Any, Any],
        *,
        players: int | None = None,
        dealer: int | str | None = None,
        variants: Iterable[VariantSpec] = (),
        seed: int | str | None = None,
        deck: Cards | None = None,
        actions: Iterable[object] = (),
        names: Iterable[str] = (),
        start: AnyState | None = None,
        tags: Mapping[str, str] | None = None,
        resigned: Iterable[int | str] = (),
        luck: str | None = None,
        luck_after: int = 0,
    ) -> None:
        definition, named = find_definition(game), check_names(names)
        if luck is not None and not definition.has_luck:
            raise SetupError(f"{definition.name} has no luck but its deal, so give none")
        dealer = named_seat(dealer, named, "dealer")
        cards = None if deck is None else check_cards(deck, "deck")
        if start is None:
            if players is None:
                players = len(named) if len(named) > 1 else min(definition.players)
            first = definition.game.new(
                players=players, dealer=dealer, variants=variants, seed=seed, deck=cards
            )
        elif seed is None and deck is None:
            chosen = definition.variants.resolve(variants) or None
            first = _checked_start(
                definition, start, players=players, dealer=dealer, variants=chosen
            )
        else:
            raise SetupError("a start takes the place of a seed or a deck: give just one")
        self.__attrs_init__(
            definition.name,
            first.players,
            first.dealer if start is None and dealer is not None else None,
            first.variants,
            seed if isinstance(seed, str) else as_int(seed),
            cards,
            _actions(definition, actions, named),
            named and tuple(check_list(named, "names", seats=first.players)),
            start=start,
            tags=_Tags({} if tags is None else tags),
            resigned=_resigned(resigned, named, first.players),
            luck=None if luck is None else _text(luck, "luck", _MAX_TAG),
            luck_after=0
            if luck is None
            else check_count(luck_after, "luck_after", 0, _MAX_ACTIONS),
        )

    def positions(self) -> Iterator[Any]:
        """Each state in turn: the first, and then the one after each action.

        An illegal action raises :class:`~cardrules.IllegalAction` when it is reached.

        >>> record = records.Record("snap", seed=7, dealer=1, actions=["0: flip", "1: flip"])
        >>> [state.stock_sizes for state in record.positions()]
        [(26, 26), (25, 26), (25, 25)]
        """
        game, state = find_definition(self.game).game, self.start
        if state is None:
            state = game.new(
                players=self.players,
                dealer=self.dealer,
                variants=self.variants,
                seed=self.seed,
                deck=self.deck,
            )
        for made in range(len(self.actions) + 1):
            if made:
                try:
                    state = game.apply(state, action := self.actions[made - 1])
                except IllegalAction as error:
                    why = f"action {made} ({action}) is refused: {tell_refusal(error, self.names)}"
                    raise IllegalAction(error.rule, why, details=error.details) from None
            if self.luck is not None and made == self.luck_after:
                state = attrs.evolve(state, luck=self.luck)
            yield state


def _checked_start(definition: Definition, start: Any, **given: object) -> Any:
    """A start must agree with the rest of the setup, and read back from its table, to be saved."""
    if not isinstance(start, definition.state):
        raise SetupError(f"start must be a state of {definition.name}, not {show(start)}")
    setup = {key: getattr(start, key) for key in SETUP}
    for key, value in given.items():
        if value not in (None, setup[key]):
            raise SetupError(f"{key} is {show(value)}, but the start has {show(setup[key])}")
    try:
        table = parse_toml(toml_pair("start", write_start(start)))["start"]
        if read_start(definition, table, setup) != start:
            raise FormatError("its stored fields give another state")
    except FormatError as error:
        raise SetupError(f"the start cannot be saved: {error}") from None
    return start


def _action(definition: Definition, action: object, names: tuple[str, ...]) -> object:
    """Read an action. One given as an object must read back from its text, to be saved."""
    if not isinstance(action, str):
        if not isinstance(action, definition.actions):
            raise FormatError(f"{show(action)} is not an action of {definition.name}")
        if _action(definition, str(action), ()) != action:
            raise FormatError(f"{show(action)} cannot be written in the notation")
        return action
    if len(action) > MAX_TEXT:
        raise FormatError(f"an action has at most {MAX_TEXT:,} characters")
    try:
        return _parsed(definition, action)
    except FormatError:
        if (numbered := number_seats(action, names)) == action:
            raise
    try:
        return _parsed(definition, numbered)
    except FormatError as error:
        raise FormatError(f"in {show(action)}: {error}") from None


@lru_cache(maxsize=8_192)
def _parsed(definition: Definition, text: str) -> object:
    return definition.game.parse_action(text)


def _actions(
    definition: Definition, actions: Iterable[object], names: tuple[str, ...]
) -> tuple[object, ...]:
    read: list[object] = []
    try:
        for action in check_list(actions, "actions", _MAX_ACTIONS):
            read.append(_action(definition, action, names))
    except FormatError as error:
        raise FormatError(f"action {len(read) + 1}: {error}") from None
    return tuple(read)


def _resigned(given: Iterable[int | str], names: tuple[str, ...], players: int) -> tuple[int, ...]:
    seats = tuple(
        check_seat(named_seat(who, names, "resigned"), players, "each who resigned")
        for who in check_list(given, "resigned")
    )
    if len(set(seats)) < len(seats):
        raise SetupError(f"a seat resigns once, but resigned is {show(seats)}")
    return seats


def check_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(_text(name, "a name", _MAX_NAME) for name in check_list(names, "names"))


def named_seat(who: T | str, names: tuple[str, ...], role: str) -> T | int:
    """The seat that a text names. Anything else is kept, for the caller to check."""
    try:
        return find_seat(who, names) if isinstance(who, str) else who
    except FormatError as error:
        raise SetupError(f"{role}: {error}") from None


def _text(text: object, what: str, most: int) -> str:
    if not isinstance(text, str) or len(text) > most:
        raise SetupError(f"{what} is a text of up to {most:,} characters, not {show(text)}")
    if any("\ud800" <= sign <= "\udfff" for sign in text):
        raise SetupError(f"{what} must be valid Unicode, not {show(text)}")
    return text


@overload
def replay(record: Record, upto: int | None = None, *, game: Game[S, V, A]) -> S: ...
@overload
def replay(record: Record, upto: int | None = None, *, game: str | None = None) -> Any: ...
def replay(
    record: Record, upto: int | None = None, *, game: str | Game[Any, Any, Any] | None = None
) -> Any:
    """The game's state after ``upto`` actions, or after all of them.

    An illegal action raises :class:`~cardrules.IllegalAction`, whose message gives its number,
    counting from 1. If ``game`` is given, a record of any other raises
    :class:`~cardrules.SetupError`; given the game's module, a type checker knows the state's type.
    """
    check_same_game(record.game, game, "record")
    count = len(record.actions) if upto is None else as_int(upto)
    if count is None or not 0 <= count <= len(record.actions):
        raise SetupError(f"upto must be from 0 to {len(record.actions)}, not {show(upto)}")
    return next(islice(record.positions(), count, None))


def upgrade_resigned(record: Record) -> Record:
    """Release 0.2 listed the resigned seats in a tag. One that names no seats is any other tag."""
    tags = dict(record.tags)
    try:
        seats = [find_seat(who, record.names) for who in tags.pop("resigned").split(",")]
    except (KeyError, FormatError):
        return record
    resigned = [seat for seat in dict.fromkeys(seats) if seat < record.players]
    return attrs.evolve(record, resigned=resigned, tags=tags) if resigned else record
