"""What each hook of Snap must answer, when a variant from outside has changed it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core import old_hooks as check
from .._core.old_hooks import BadAnswer
from .._core.race import to_word
from .._core.seats import as_int
from .._core.values import Zone
from ._values import Kind, Match, Move, Verdict

if TYPE_CHECKING:
    from ._state import Board


def _zone(zone: object, board: Board, *, new_pool: bool = False) -> Zone:
    """One of the table's zones. As in a list, a negative index counts from the end."""
    places = {"stocks": board.players, "piles": board.players, "pools": len(board.pools) + new_pool}
    if isinstance(zone, Zone) and zone.name in places:
        index = as_int(zone.index)
        if index is not None and -places[zone.name] <= index < places[zone.name]:
            return Zone(zone.name, index % places[zone.name])
    elif zone == Zone("shared"):
        return Zone("shared")
    raise BadAnswer(str(zone) if isinstance(zone, Zone) else zone, "a zone of this table")


def _match_key(answer: object, *_: object) -> object:
    try:
        hash(answer)
    except TypeError:
        raise BadAnswer(answer, "something hashable") from None
    return answer


def _flip_zone(answer: object, *_: object) -> object:
    """Whether the pile's seat is at the table is checked with the rule set."""
    is_pile = (
        isinstance(answer, Zone) and answer.name == "piles" and as_int(answer.index) is not None
    )
    if not (is_pile or answer == Zone("shared")):
        shown = str(answer) if isinstance(answer, Zone) else answer
        raise BadAnswer(shown, "a seat's pile or the shared pile")
    return answer


def _matches(answer: object, board: Board) -> tuple[Match, ...]:
    matches = check.several(answer, "matches", Match)
    for match in matches:
        if not match.cards:
            raise BadAnswer(match, "a match of one or more cards")
        check.whole_numbers(match.owners, 0, board.players - 1, "owners that are seats")
        for zone in (*match.piles, *match.pools):
            _zone(zone, board)
    return matches


def _texts(answer: object, *_: object) -> tuple[str, ...]:
    return tuple(map(to_word, check.several(answer, "words", str)))


def _seat_words(answer: object, players: int) -> tuple[str, ...]:
    if len(words := _texts(answer)) not in (0, players):
        raise BadAnswer(answer, f"a word for each of {players} seats, or none")
    return words


def _verdict(answer: object, board: Board, *_: object) -> Verdict:
    if not (isinstance(answer, Verdict) and isinstance(answer.kind, Kind)):
        raise BadAnswer(answer, "a Verdict with a Kind")
    return Verdict(answer.kind, answer.match, tuple(_zone(zone, board) for zone in answer.zones))


def _move(answer: object, board: Board, *_: object) -> Move:
    if not isinstance(answer, Move) or (answer.count is not None and as_int(answer.count) is None):
        raise BadAnswer(answer, "a Move of a whole number of cards")
    source, target = (_zone(zone, board, new_pool=True) for zone in (answer.source, answer.target))
    if answer.target.name == "shared":
        raise BadAnswer(answer, "a move elsewhere: only flips may go to the shared pile")
    return Move(source, target, answer.count)


def _taker(answer: object, board: Board, *_: object) -> int | None:
    return None if answer is None else check.seats([answer], board.players)[0]


def _touched(answer: object, *_: object) -> object:
    return None if answer is None else _flip_zone(answer)


def _time(answer: object, *_: object) -> float | None:
    return None if answer is None else check.finite(answer, "a number of milliseconds or None")


def _pack(answer: object, *_: object) -> object:
    if not (cards := check.pack(answer)):
        raise BadAnswer(answer, "a pack of one or more cards")
    return cards


CHECKS: check.Checks = {
    "match_key": _match_key,
    "flip_zone": _flip_zone,
    "pile_matches": _matches,
    "words": _texts,
    "may_win": check.truth,
    "verdict": _verdict,
    "penalty": _move,
    "seats_in": lambda answer, board, _: tuple(sorted(check.seats(answer, board.players))),
    "stalemate": check.truth,
    "winning_time": _time,
    "tie_window": _time,
    "scores": check.scores,
    "pack": _pack,
    "table_sizes": check.table_sizes,
    "penalties": lambda answer, board, _: tuple(
        _move(move, board) for move in check.several(answer, "moves", Move)
    ),
    "taker": _taker,
    "ending": check.ending,
    "sides": check.sides,
    "seat_words": _seat_words,
    "slapped": _touched,
    "tell": check.sentences,
    "status": check.sentences,
}
