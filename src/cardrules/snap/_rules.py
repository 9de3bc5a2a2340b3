"""The rulebook of Snap: one pure function a rule, marked with its id.

The rules decide, and ``_engine`` moves the cards. Change a rule here, and the game changes, with
two limits. A refusal gives the reason against an action, and takes none off the list of legal ones.
And a flip onto a seat's own pile is taken to put nobody out.

``STANDARD``, at the end, lists the rules that a variant may change. Who was first is the business
of ``_judge``.
"""

from collections.abc import Hashable, Iterable, Sequence
from math import lcm

from cardrules import DECK, Card, Ending, Refusal, Zone, kit
from cardrules.kit import Shout, refuse, rule

from ._actions import SNAP, SNAP_POOL, Call, Kind, Match, Move, Verdict
from ._state import PILES, SHARED, Board, Hooks, Matches, Pile, Seats
from ._story import SAY, tell

# Dealing and flipping


@rule("snap.deal")
def deal(deck: Pile, players: int, dealer: int) -> tuple[Pile, ...]:
    """All cards are dealt one at a time from the dealer's left; a seat's first is its top card."""
    return tuple(deck[(seat - dealer - 1) % players :: players] for seat in range(players))


def from_last_flipper(board: Board) -> Seats:
    """Every seat, clockwise from the last flipper's left (at the start, the dealer's)."""
    last = board.last_flipper
    return board.rules.clockwise[board.dealer if last is None else last]


@rule("snap.turn")
def turn(board: Board, seats: Seats) -> int | None:
    """The next to flip is the first seat holding cards to the left of whoever flipped last."""
    for seat in from_last_flipper(board):
        if seat in seats and (board.stock_sizes[seat] or board.piles[seat]):
            return seat
    return None


@rule("snap.flip")
def flip_zone(seat: int) -> Zone:
    """The top of the stock goes face up on the seat's own pile."""
    return PILES[seat]


@rule("snap.recycle")
def recycle(pile: Pile) -> Pile:
    """A seat that must flip with an empty stock first turns its pile over as the new stock."""
    return pile[::-1]


# Matches


def match_key(card: Card) -> Hashable:
    """Two cards match if they have the same rank."""
    return card.rank


@rule("snap.newest")
def newest_first(board: Board) -> Seats:
    """Cards were turned up last by the last flipper, and before that by the seats to its right.

    Matches are listed in this order, and a call wins the first that it can.
    """
    return from_last_flipper(board)[::-1]


def piles_by_rank(board: Board) -> dict[Hashable, list[int]]:
    """For each rank on top of a pile, the seats whose piles show it, newest first."""
    showing: dict[Hashable, list[int]] = {}
    for seat in newest_first(board):
        if pile := board.piles[seat]:
            showing.setdefault(board.hooks.match_key(pile[0]), []).append(seat)
    return showing


def match_of(board: Board, seats: list[int]) -> Match:
    """The top cards of these seats' piles, as a match."""
    owners = tuple(sorted(seats))
    cards = [board.piles[seat][0] for seat in seats]
    return Match(tuple(cards), tuple([PILES[seat] for seat in owners]), owners)


def a_rank_repeats(board: Board) -> bool:
    """Whether any rank is on top of two piles."""
    rank_of, seen = board.hooks.match_key, []
    for pile in board.piles:
        if pile:
            if (rank := rank_of(pile[0])) in seen:
                return True
            seen.append(rank)
    return False


@rule("snap.match")
def pile_matches(board: Board) -> Matches:
    """A pile match is a rank on top of two or more seats' piles."""
    if not a_rank_repeats(board):
        return ()
    groups = piles_by_rank(board).values()
    return tuple([match_of(board, seats) for seats in groups if len(seats) > 1])


def pile_tops(board: Board) -> list[Match]:
    """What a pool can match: each rank on top of the piles, or else of the shared pile."""
    if board.shared:
        return [Match(board.shared[:1], (SHARED,), board.shared_by[:1])]
    return [match_of(board, seats) for seats in piles_by_rank(board).values()]


@rule("snap.match")
def pool_matches(board: Board) -> Matches:
    """A pool match is a rank on top of a pile and of a pool. Pools do not match each other."""
    rank_of, matches = board.hooks.match_key, []
    pools = {Zone("pools", place): pool[0] for place, pool in enumerate(board.pools)}
    for tops in pile_tops(board):
        rank = rank_of(tops.cards[0])
        if alike := {zone: card for zone, card in pools.items() if rank_of(card) == rank}:
            matches.append(
                Match((*tops.cards, *alike.values()), tops.piles, tops.owners, (*alike,))
            )
    return tuple(matches)


# Calling


def words(players: int) -> tuple[str, ...]:
    """The calls are ``snap`` and ``snap pool``."""
    return SNAP, SNAP_POOL


def may_win(seat: int, match: Match) -> bool:
    """Any seat still in may win any match."""
    return True


@rule("snap.call")
def snap_call(board: Board, matches: Matches, seat: int) -> Verdict:
    """``snap`` wins a pile match: every seat's pile showing that rank."""
    for match in matches:
        if not match.pools and board.hooks.may_win(seat, match):
            return Verdict(Kind.WINS, match, match.piles)
    return void_or_wrong(matches)


@rule("snap.pool-call")
def pool_call(board: Board, matches: Matches, seat: int) -> Verdict:
    """``snap pool`` wins a pool match: every pool and every pile showing that rank."""
    for match in matches:
        if match.pools and board.hooks.may_win(seat, match):
            return Verdict(Kind.WINS, match, match.pools + match.piles)
    return void_or_wrong(matches)


@rule("snap.void")
def void_or_wrong(matches: Matches) -> Verdict:
    """A call that wins nothing is void while a match of either kind shows, and else wrong."""
    return Verdict(Kind.VOID if matches else Kind.WRONG)


def verdict(board: Board, matches: Matches, call: Call) -> Verdict:
    """Each word claims its own kind of match."""
    return (pool_call if call.word == SNAP_POOL else snap_call)(board, matches, call.seat)


@rule("snap.collect")
def collect(zones: Iterable[Zone], target: Zone) -> tuple[Move, ...]:
    """What is won moves pools first, oldest first, then piles in seat order."""
    in_order = sorted(set(zones), key=lambda zone: (zone.name != "pools", zone.name, zone.index))
    return tuple(Move(zone, target) for zone in in_order)


@rule("snap.wrong")
def penalty(board: Board, call: Call) -> tuple[Move, ...]:
    """A wrong call turns the caller's whole pile, if there is one, into a new pool."""
    return (Move(PILES[call.seat], Zone("pools", len(board.pools))),)


def winning_time(shout: Shout) -> int | None:
    """The first to shout wins."""
    return shout.at_ms


def rank_won(board: Board, verdict: Verdict) -> Hashable:
    """The rank that a verdict wins (or whatever else makes cards match), or ``None``."""
    return verdict.match and (board.hooks.match_key(verdict.match.cards[0]),)


# What is refused, in the order in which it is tried


@rule("game.action")
def no_ties(board: Board) -> Refusal | None:
    """A tie is an action only under a variant that allows it."""
    if board.hooks.tie_window is not None:
        return None
    return refuse("game.action", SAY("snap.tie.none"))


@rule("snap.out")
def is_out(seats: Seats, seat: int) -> Refusal | None:
    """A seat that is out may no longer flip or call."""
    return None if seat in seats else refuse("snap.out", SAY("snap.out", seat=seat))


@rule("snap.turn")
def out_of_turn(turn: int | None, seat: int) -> Refusal | None:
    """Only the seat whose turn it is may flip."""
    if seat == turn:
        return None
    return refuse("snap.turn", SAY("snap.turn", turn=turn, seat=seat))


@rule("snap.call")
def unknown_word(board: Board, word: str) -> Refusal | None:
    """Only the calls of the rules in play may be made."""
    if word in board.words:
        return None
    return refuse("snap.call", SAY("snap.call", word=kit.show(word), words=board.words))


@rule("snap.tie")
def false_tie(board: Board, matches: Matches, calls: Sequence[Call]) -> Refusal | None:
    """A tie is two or more winning calls for one rank, by different seats."""
    if 2 <= len(calls) == len({call.seat for call in calls}):
        ranks = {rank_won(board, board.hooks.verdict(board, matches, call)) for call in calls}
        if len(ranks) == 1 and None not in ranks:
            return None
    return refuse("snap.tie", SAY("snap.tie"))


# The end


@rule("snap.out")
def seats_in(board: Board, matches: Matches) -> Seats:
    """A seat with no stock and no pile is out."""
    stocks, piles = board.stock_sizes, board.piles
    return tuple([seat for seat in range(board.players) if stocks[seat] or piles[seat]])


@rule("snap.stalemate")
def stalemate(board: Board, quiet_flips: int) -> bool:
    """After k × (L + 1) flips without a match, flipping can never show one again.

    There are k seats in, and L is the least common multiple of the numbers of cards they hold.
    """
    if quiet_flips <= sum(board.stock_sizes):  # the bound is more than all the cards held
        return False
    held = [count for count in board.cards if count]
    return quiet_flips >= len(held) * (lcm(*held) + 1)


def scores(board: Board) -> tuple[int, ...]:
    """A point a card."""
    return board.cards


@rule("snap.win")
def ending(board: Board, seats: Seats, last_in: Seats, quiet_flips: int) -> Ending | None:
    """The last seat or side in wins, and in a stalemate those with the best score.

    If an action left nobody in, ``last_in`` win: the flipper, or after a tie all who were in.
    """
    rules = board.rules
    if len(seats) < 2 or (rules.sides and set(seats) <= set(rules.side(seats[0]))):
        return Ending(seats or last_in, "snap.win")
    if board.hooks.stalemate(board, quiet_flips):
        return Ending(rules.leaders(board.hooks.scores(board), seats), "snap.stalemate")
    return None


STANDARD = Hooks(
    match_key=match_key,
    flip_zone=flip_zone,
    pile_matches=pile_matches,
    words=words,
    may_win=may_win,
    verdict=verdict,
    penalty=penalty,
    seats_in=seats_in,
    stalemate=stalemate,
    winning_time=winning_time,
    tie_window=None,
    scores=scores,
    lowest_wins=False,
    pack=DECK,
    table_sizes=(2, 3, 4, 5, 6),
    taker=lambda board, shouts, silent: None,
    ending=lambda board, matches, ending: ending,
    sides=lambda players: (),
    seat_words=lambda players: (),
    slapped=None,
    tell=tell,
    status=lambda board: (),
)
