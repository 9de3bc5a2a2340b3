from types import MappingProxyType

import attrs

from cardrules import Zone, kit
from cardrules.kit import rule

from .._actions import Call, Match, Move
from .._state import SHARED, STOCKS, Board, Hooks, Variant


@rule("snap.one-pile")
@attrs.frozen
class OnePile(Variant):
    """All flip onto one shared pile, and a match is its top two cards."""

    name = "one-pile"
    sentences = MappingProxyType(
        {
            "snap.one-pile.help": "",
            "snap.help.flip": "Flip in turn, all onto one shared pile.",
            "snap.help.match": "It is a match when the top two cards have the same rank.",
            "snap.help.wrong": "A wrong call pays a card to whoever flipped last.",
            "snap.help.win": "The last player with cards wins.",
        }
    )

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(
            hooks,
            flip_zone=shared_pile,
            pile_matches=top_two,
            penalty=pay_a_card,
            seats_in=seats_in,
            stalemate=never,
        )


def shared_pile(seat: int) -> Zone:
    return SHARED


def top_two(board: Board) -> tuple[Match, ...]:
    """A pile match is the top two cards, owned by those who flipped them."""
    cards, key = board.shared[:2], board.hooks.match_key
    if len(cards) < 2 or key(cards[0]) != key(cards[1]):
        return ()
    return (Match(cards, (SHARED,), tuple(sorted(set(board.shared_by[:2])))),)


def pay_a_card(board: Board, call: Call) -> tuple[Move, ...]:
    """A wrong call pays a card to the last flipper, or else the first seat in on the left."""
    seat = call.seat
    others = [other for other in board.hooks.seats_in(board, ()) if other != seat]
    choices = (board.last_flipper, *kit.clockwise(seat, board.players))
    payee = next((other for other in choices if other is not None and other in others), seat)
    return (Move(STOCKS[seat], STOCKS[payee], 1),)


def seats_in(board: Board, matches: tuple[Match, ...]) -> tuple[int, ...]:
    """A seat without cards stays in just as long as it is the last flipper and a match shows."""
    spared = board.last_flipper if matches else None
    return tuple([seat for seat, size in enumerate(board.stock_sizes) if size or seat == spared])


def never(board: Board, quiet_flips: int) -> bool:
    """No card comes back without a call, so flipping alone ends the game."""
    return False
