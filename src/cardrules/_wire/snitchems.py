"""The JSON of Snitch'ems."""

from .._core.cards import DECK, Card
from .._core.cardset import mask_of
from .._core.setup import unnamed
from ..snitchems import Play, State, View, sample_state, view
from ..snitchems import _rules as rules
from ..snitchems._limits import check_table
from ..snitchems._setup import CATALOG, checked
from ..snitchems._state import Position, progress, rule_set, seen_by, with_hidden
from . import common
from .common import HEADER, SETUP, Data, Extra, write_cards
from .reading import Node

_PUBLIC = (*SETUP, "table", "captured", "last_capturer", "trails")


def write_play(play: Play) -> Data:
    seat = Node(play.seat, "seat").number()
    return {"seat": seat, "card": str(play.card), "taken": write_cards(play.taken)}


def read_play(node: Node, extra: Extra) -> Play:
    node.allow((*HEADER, "seat", "card", "taken"))
    return Play(node["seat"].number(), node["card"].card(), node["taken"].cards())


def _write_public(state: State | View) -> Data:
    tallies = state._tallies
    return common.write_setup(state.players, state.dealer, state.variants, tallies) | {
        "table": write_cards(state.table),
        "captured": list(map(write_cards, state.captured)),
        "last_capturer": state.last_capturer,
        "trails": [
            {"seat": trail.seat, "card": str(trail.card), "table": write_cards(trail.table)}
            for trail in state.trails
        ],
    }


def _read_public(
    node: Node, extra: Extra, hand_sizes: tuple[int, ...], stock_size: int
) -> Position:
    players = len(hand_sizes)
    trails = node["trails"].items(players * rules.HAND_SIZE)
    public = Position(
        rule_set(common.read_variants(node["variants"], CATALOG, extra)),
        progress(node["dealer"].seat(players), hand_sizes, stock_size),
        mask_of(node["table"].cards()),
        tuple(mask_of(pile.cards()) for pile in node["captured"].items(players, exactly=True)),
        node["last_capturer"].optional_seat(players),
        tuple(_read_trail(trail, players) for trail in trails),
        common.read_tallies(node["tallies"]),
        None,
    )
    check_table(public)
    return public


def _read_trail(node: Node, players: int) -> tuple[int, Card, int]:
    node.allow(("seat", "card", "table"))
    return node["seat"].seat(players), node["card"].card(), mask_of(node["table"].cards())


def write_state(state: State) -> Data:
    return _write_public(state) | {
        "hands": list(map(write_cards, state.hands)),
        "stock": write_cards(state.stock),
    }


def read_state(node: Node, extra: Extra) -> State:
    node.allow((*_PUBLIC, "hands", "stock"))
    players = node["players"].number(2, rules.MAX_PLAYERS)
    hands = tuple(hand.cards() for hand in node["hands"].items(players, exactly=True))
    stock = node["stock"].cards()
    public = _read_public(node, extra, tuple(map(len, hands)), len(stock))
    unnamed(*hands, stock, public.table, *public.captured)
    return checked(with_hidden(public, tuple(map(mask_of, hands)), stock))


def write_view(seen: View) -> Data:
    return _write_public(seen) | {
        "seat": seen.seat,
        "hand": write_cards(seen.hand),
        "hand_sizes": list(seen.hand_sizes),
        "stock_size": seen.stock_size,
        "turn": seen.turn,
        "outcome": common.write_outcome(seen._outcome),
    }


def read_view(node: Node, extra: Extra) -> View:
    """A view is possible if some state gives it, so one is sampled and checked."""
    node.allow((*_PUBLIC, "seat", "hand", "hand_sizes", "stock_size", "turn", "outcome"))
    players = node["players"].number(2, rules.MAX_PLAYERS)
    seat, hand = node["seat"].optional_seat(players), node["hand"].cards()
    sizes = node["hand_sizes"].sizes(players)
    if len(hand) != (0 if seat is None else sizes[seat]):
        raise node["hand"].fail("it does not agree with seat and hand_sizes")
    public = _read_public(node, extra, sizes, node["stock_size"].number(0, len(DECK)))
    unseen = unnamed(hand, public.table, *public.captured)
    common.check_hidden(sum(sizes) - len(hand) + public.stock_size, len(unseen))
    sample = sample_state(seen_by(public, seat, mask_of(hand)), seed=0)
    return view(checked(sample), seat)
