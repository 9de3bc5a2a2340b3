"""The JSON of Snap."""

from .._core.setup import unnamed
from ..snap import Board, Call, Flip, Match, State, Tied, View, matches, outcome, view
from ..snap._rules import MAX_PLAYERS, Pile
from ..snap._sampling import sample_stocks
from ..snap._setup import CATALOG, checked
from ..snap._state import rule_set
from . import common
from .common import HEADER, SETUP, Data, Extra, write_cards
from .reading import Node

_PUBLIC = (
    *SETUP,
    "piles",
    "shared",
    "shared_by",
    "pools",
    "last_flipper",
    "quiet_flips",
    "last_in",
)


def write_flip(flip: Flip) -> Data:
    return {"seat": Node(flip.seat, "seat").number()}


def read_flip(node: Node, extra: Extra) -> Flip:
    node.allow((*HEADER, "seat"))
    return Flip(node["seat"].number())


def write_call(call: Call) -> Data:
    return {"seat": Node(call.seat, "seat").number(), "word": Node(call.word, "word").text()}


def read_call(node: Node, extra: Extra, header: tuple[str, ...] = HEADER) -> Call:
    node.allow((*header, "seat", "word"))
    return Call(node["seat"].number(), node["word"].text())


def write_tied(tied: Tied) -> Data:
    return {
        "calls": [write_call(Node(call, "calls").of_type(Call, "a call")) for call in tied.calls]
    }


def read_tied(node: Node, extra: Extra) -> Tied:
    node.allow((*HEADER, "calls"))
    return Tied(read_call(call, extra, ()) for call in node["calls"].items())


def _write_public(state: State | View) -> Data:
    tallies, result = state._board._tallies, outcome(state)
    return common.write_setup(state.players, state.dealer, state.variants, tallies) | {
        "piles": list(map(write_cards, state.piles)),
        "shared": write_cards(state.shared),
        "shared_by": list(state.shared_by),
        "pools": list(map(write_cards, state.pools)),
        "last_flipper": state.last_flipper,
        "quiet_flips": state.quiet_flips,
        "last_in": list(result.winners) if result and not state._seats_in else [],
    }


def _read_board(node: Node, extra: Extra, stock_sizes: tuple[int, ...]) -> Board:
    players = len(stock_sizes)
    return Board(
        rule_set(common.read_variants(node["variants"], CATALOG, extra)),
        players,
        node["dealer"].seat(players),
        stock_sizes,
        tuple(pile.cards() for pile in node["piles"].items(players, exactly=True)),
        node["shared"].cards(),
        tuple(seat.seat(players) for seat in node["shared_by"].items()),
        tuple(pool.cards() for pool in node["pools"].items()),
        node["last_flipper"].optional_seat(players),
        common.read_tallies(node["tallies"]),
    )


def _read_rest(node: Node, board: Board, stocks: tuple[Pile, ...]) -> State:
    last_in = tuple(sorted({seat.seat(board.players) for seat in node["last_in"].items()}))
    state = checked(board, stocks, node["quiet_flips"].number(), last_in)
    if last_in and state._seats_in:
        raise node["last_in"].fail("it must be empty while any seat is in")
    return state


def write_state(state: State) -> Data:
    return _write_public(state) | {"stocks": list(map(write_cards, state.stocks))}


def read_state(node: Node, extra: Extra) -> State:
    node.allow((*_PUBLIC, "stocks"))
    players = node["players"].number(2, MAX_PLAYERS)
    stocks = tuple(stock.cards() for stock in node["stocks"].items(players, exactly=True))
    board = _read_board(node, extra, tuple(map(len, stocks)))
    unnamed(*stocks, *board.piles, board.shared, *board.pools)
    return _read_rest(node, board, stocks)


def _write_match(match: Match) -> Data:
    return {
        "cards": write_cards(match.cards),
        "piles": list(map(common.write_zone, match.piles)),
        "pools": list(map(common.write_zone, match.pools)),
        "owners": list(match.owners),
    }


def write_view(seen: View) -> Data:
    return _write_public(seen) | {
        "seat": seen.seat,
        "stock_sizes": list(seen.stock_sizes),
        "turn": seen.turn,
        "words": list(seen.words),
        "matches": list(map(_write_match, matches(seen))),
        "outcome": common.write_outcome(outcome(seen)),
    }


def read_view(node: Node, extra: Extra) -> View:
    """A view is possible if some state gives it, so one is sampled and checked."""
    node.allow((*_PUBLIC, "seat", "stock_sizes", "turn", "words", "matches", "outcome"))
    players = node["players"].number(2, MAX_PLAYERS)
    board = _read_board(node, extra, node["stock_sizes"].sizes(players))
    unseen = unnamed(*board.piles, board.shared, *board.pools)
    common.check_hidden(sum(board.stock_sizes), len(unseen))
    state = _read_rest(node, board, sample_stocks(board, 0))
    return view(state, node["seat"].optional_seat(players))
