"""The parts of the format that both games share."""

from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from .._core.cards import DECK, Card
from .._core.catalog import MAX_VARIANTS, Catalog
from .._core.errors import FormatError, SetupError, show, unknown
from .._core.values import Event, Outcome, Zone
from .._core.variant import Tallies, Variant
from .reading import MAX_INT, Node

V = TypeVar("V", bound=Variant)

Data: TypeAlias = dict[str, object]
Extra: TypeAlias = Iterable[type[Variant]]

HEADER = ("format", "type")
SETUP = (*HEADER, "players", "dealer", "variants", "tallies")
ZONES = ("hands", "table", "captured", "stock", "stocks", "piles", "shared", "pools")


def write_cards(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def write_variant(variant: Variant) -> Data:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(plain, value))
        if value is None or isinstance(value, str | int | float):
            return value
        raise FormatError(
            f"variant {variant.name!r} cannot be saved: {show(value)} is not a number, a text, "
            "a boolean or a tuple of them"
        )

    return {key: plain(value) for key, value in variant.to_mapping().items()}


def write_setup(players: int, dealer: int, variants: Iterable[Variant], tallies: Tallies) -> Data:
    return {
        "players": players,
        "dealer": dealer,
        "variants": list(map(write_variant, variants)),
        "tallies": {name: list(tally) for name, tally in tallies},
    }


def read_variants(node: Node, catalog: Catalog[V], extra: Extra) -> tuple[V, ...]:
    return catalog.resolve([spec.mapping() for spec in node.items(MAX_VARIANTS)], extra)


def read_tallies(node: Node) -> Tallies:
    def tally(name: str) -> tuple[int, ...]:
        numbers = Node(node.mapping()[name], f"{node.path}[{show(name)}]").items(MAX_INT)
        return tuple(number.number(-MAX_INT) for number in numbers)

    return tuple((name, tally(name)) for name in sorted(node.mapping()))


def write_outcome(outcome: Outcome | None) -> Data | None:
    if outcome is None:
        return None
    return {
        "winners": list(outcome.winners),
        "reason": outcome.reason,
        "cards": list(outcome.cards),
        "scores": list(outcome.scores),
    }


def write_zone(zone: Zone) -> Data:
    return {"name": zone.name, "index": zone.index}


def _read_zone(node: Node) -> Zone:
    node.allow(("name", "index"))
    name = node["name"].text()
    if name not in ZONES:
        raise node.fail(unknown("zone", name, ZONES))
    if name in ("table", "stock", "shared"):
        return Zone(name, node["index"].of_type(type(None), "null"))
    return Zone(name, node["index"].number(0, len(DECK)))


def write_event(event: Event) -> Data:
    return {
        "rule": event.rule,
        "source": write_zone(event.source),
        "target": write_zone(event.target),
        "count": event.count,
        "cards": write_cards(event.cards),
    }


def read_event(node: Node, extra: Extra) -> Event:
    node.allow((*HEADER, "rule", "source", "target", "count", "cards"))
    count, cards = node["count"].number(1, len(DECK)), node["cards"].cards()
    if len(cards) not in (0, count):
        raise node["cards"].fail(f"expected none or {count}, not {len(cards)}")
    source, target = _read_zone(node["source"]), _read_zone(node["target"])
    return Event(node["rule"].text(), source, target, count, cards)


def check_hidden(claimed: int, unseen: int) -> None:
    if claimed != unseen:
        raise SetupError(f"impossible view: {claimed} cards are hidden, but {unseen} are unseen")
