"""Snitch'ems for the rest of the library: its layout and JSON, and how tests explore it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Any, cast

from cardrules import Card, CardSet, Event, Outcome, Sentence, SetupError, Zone, kit, snitchems
from cardrules.kit import Count, Field, PerSeat, Players, Seat, Stored

from . import _rules as rulebook
from . import _story as story
from ._actions import Play, Trail
from ._bots import BOTS, shortcuts
from ._engine import CAPTURED, HANDS, STOCK, TABLE, outcome, view
from ._learning import learning
from ._setup import CATALOG, check_grown_table, checked, sample_state
from ._state import (
    Public,
    SnitchemsRules,
    State,
    Stock,
    Variant,
    View,
    running_scores,
    seen_by,
    with_hidden,
)
from ._story import SAY

# What to draw and to say


def _layout(view: View) -> kit.Layout:
    rules, captured = view._rules, view.captured
    zones: dict[Zone, Sequence[Card] | int] = {}
    for seat, size in enumerate(view.hand_sizes):
        zones[HANDS[seat]] = view.hand if seat == view.seat else size
        zones[CAPTURED[seat]] = captured[seat]
    zones[STOCK], zones[TABLE] = view.stock_size, view.table
    return kit.Layout(
        zones,
        status=rules.hooks.status(seen_by(view, None)) if "status" in rules.changed_by else (),
        scores=running_scores(view) if "scores" in rules.changed_by or rules.sides else None,
        lowest_wins=rules.lowest_wins,
        sides=rules.sides,
    )


def _tell(before: View | None, play: Play, events: Sequence[Event]) -> tuple[Sentence, ...]:
    """Without the rules in play, a capture's way is told only if it is a standard one."""
    if before is not None:
        return before.hooks.tell(seen_by(before, None), play, tuple(events))
    standard = (
        capture
        for capture in rulebook.captures(rulebook.STANDARD, play.card, play.taken)
        if (capture.rule, capture.taken) == (events[0].rule, play.taken)
    )
    return story.account(rulebook.STANDARD, next(standard, None), play, events)


def _captures_kept(rules: SnitchemsRules) -> bool:
    """Whether each standard capture is still offered, as it is when a variant only adds a way.

    Every card is tried on small tables, which between them hold the pack twice over.
    """
    hooks, cards = rules.hooks, (*rules.pack, *kit.shuffled(rules.pack, 0))
    for at in range(0, len(cards), 8):
        for card in rules.pack:
            table = CardSet(cards[at : at + 8]) - [card]
            offered = {capture.taken for capture in hooks.captures(hooks, card, table)}
            if any(one.taken not in offered for one in rulebook.captures(hooks, card, table)):
                return False
    return True


@lru_cache(maxsize=32)
def _help(rules: SnitchemsRules) -> tuple[Sentence, ...]:
    return story.in_brief(rules, "captures" not in rules.outsiders or _captures_kept(rules))


# The JSON. Its keys are named here, apart from the private classes, which may change.

_TRAIL = Stored(
    Trail,
    "A trail of the present deal, with the table just before it.",
    {"seat": Seat, "card": Card, "table": CardSet},
)
_PUBLIC = {
    "players": Players,
    "dealer": Seat,
    "variants": tuple[Variant, ...],
    "tallies": Field(Mapping[str, tuple[int, ...]], lambda state: dict(state._tallies)),
    "table": CardSet,
    "captured": PerSeat[CardSet],
    "last_capturer": Seat | None,
    "trails": [_TRAIL],
}


def _public(
    hand_sizes: tuple[int, ...], stock_size: int, known: Sequence[Iterable[Card]], **keys: Any
) -> Public:
    """``known`` are the hidden zones whose cards the text names."""
    rules = cast(SnitchemsRules, CATALOG.rules(keys["variants"], keys["players"]))
    unseen = len(rules.unseen(*known, keys["table"], *keys["captured"]))
    hidden = sum(hand_sizes) + stock_size - len([*chain(*known)])
    if hidden and hidden != unseen:
        raise SetupError(f"impossible view: {hidden} cards are hidden, but {unseen} are unseen")
    if len(keys["trails"]) > rules.players * rules.hand_size:
        raise SetupError(f"trails: a deal has at most {rules.players * rules.hand_size}")
    for table in {keys["table"], *(trail.table for trail in keys["trails"])}:
        check_grown_table(rules, table)
    return Public(
        rules,
        rules.progress(keys["dealer"], hand_sizes, stock_size),
        keys["table"]._mask,
        tuple(pile._mask for pile in keys["captured"]),
        keys["last_capturer"],
        tuple((trail.seat, trail.card, trail.table._mask) for trail in keys["trails"]),
        tuple(sorted(keys["tallies"].items())),
        None,
    )


def _state(hands: tuple[CardSet, ...], stock: Stock, **keys: Any) -> State:
    public = _public(tuple(map(len, hands)), len(stock), [*hands, stock], **keys)
    return checked(with_hidden(public, tuple(hand._mask for hand in hands), stock))


def _view(
    seat: int | None, hand: CardSet, hand_sizes: tuple[int, ...], stock_size: int, **keys: Any
) -> View:
    """A view is possible if some state gives it, so one is sampled and checked."""
    if len(hand) != (0 if seat is None else hand_sizes[seat]):
        raise SetupError("hand: it does not agree with seat and hand_sizes")
    public = _public(hand_sizes, stock_size, [hand], **keys)
    return view(checked(sample_state(seen_by(public, seat, hand._mask), seed=0)), seat)


STORED = (
    Stored(
        Play,
        "A seat plays a card, and takes table cards or none.",
        {"seat": Seat, "card": Card, "taken": CardSet},
    ),
    Stored(
        State,
        "A whole game of Snitch'ems, hidden cards included.",
        _PUBLIC | {"hands": PerSeat[CardSet], "stock": tuple[Card, ...]},
        _state,
    ),
    Stored(
        View,
        "Snitch'ems as a seat or a spectator sees it.",
        _PUBLIC
        | {
            "seat": Seat | None,
            "hand": CardSet,
            "hand_sizes": PerSeat[Count],
            "stock_size": Count,
            "turn": Field(Seat | None, derived=True),
            "outcome": Field(Outcome | None, outcome, derived=True),
        },
        _view,
    ),
)

# How ``cardrules.testing`` explores the game


def near_misses(state: State) -> Iterator[Play]:
    """Plays that are legal, or would be but for one thing."""
    turn, table = state.turn, state.table
    if turn is None:
        yield Play(0, "AS")
        return
    hand, last = state.hands[turn], snitchems.legal_actions(state)[-1]
    unheld = CardSet([*state.stock, *(c for held in state.hands for c in held - hand)][-1:])
    for card in (*hand, *unheld):
        for taken in (CardSet(), table, table.of_rank(card.rank), last.taken):
            yield Play(turn, card, taken)
    for card in (*table, *unheld):
        yield Play(turn, last.card, set(last.taken) ^ {card})
    for seat in range(-1, state.players + 1):
        yield Play(seat, last.card, last.taken)


def player(random: Random) -> Callable[[State], Play]:
    """Play every seat of one game: at random, or taking little so that the table fills."""
    sparing = random.choice((0, 0, 0.9))

    def choose(state: State) -> Play:
        plays = snitchems.legal_actions(state)
        if random.random() < sparing:
            return min(plays, key=lambda play: len(play.taken))
        return random.choice(plays)

    return choose


DEFINITION = kit.Definition(
    game=snitchems,
    variants=CATALOG,
    state=State,
    view=View,
    actions=(Play,),
    zones=(
        kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
        kit.ZoneKind("captured", per="seat", showing=0),
        kit.ZoneKind("stock", seen_by="nobody"),
        kit.ZoneKind("table", spread=True),
    ),
    layout=_layout,
    conceal=lambda action, events: None,  # nothing is done face down
    stored=STORED,
    sentences=SAY,
    tell=_tell,
    help=lambda view: _help(view._rules),
    pick=lambda seat, cards: Play(seat, cards[0], cards[1:]),
    reason=story.reason,
    bots=BOTS,
    shortcuts=shortcuts,
    default_bot="greedy",
    learning=learning,
    strategies=kit.Strategies(player=player, near_misses=near_misses),
)
