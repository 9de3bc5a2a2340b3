"""What each hook of Snap must answer, when a variant from outside has changed it."""

from collections.abc import Callable, Mapping

from cardrules import Zone, kit
from cardrules.kit import BadAnswer, answers

from ._actions import Kind, Match, Move, Verdict
from ._state import Board


def _zone(zone: object, board: Board, *, new_pool: bool = False) -> Zone:
    """One of the table's zones. As in a list, a negative index counts from the end."""
    places = {"stocks": board.players, "piles": board.players, "pools": len(board.pools) + new_pool}
    if isinstance(zone, Zone) and zone.name in places:
        index = kit.as_int(zone.index)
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
        isinstance(answer, Zone) and answer.name == "piles" and kit.as_int(answer.index) is not None
    )
    if not (is_pile or answer == Zone("shared")):
        shown = str(answer) if isinstance(answer, Zone) else answer
        raise BadAnswer(shown, "a seat's pile or the shared pile")
    return answer


def _matches(answer: object, board: Board) -> tuple[Match, ...]:
    matches = answers.tuple_of(answer, Match, "matches")
    for match in matches:
        if not match.cards:
            raise BadAnswer(match, "a match of one or more cards")
        answers.whole_numbers(match.owners, 0, board.players - 1, "owners that are seats")
        for zone in (*match.piles, *match.pools):
            _zone(zone, board)
    return matches


def _texts(answer: object, *_: object) -> tuple[str, ...]:
    return tuple(map(kit.to_word, answers.tuple_of(answer, str, "words")))


def _seat_words(answer: object, players: int) -> tuple[str, ...]:
    if len(words := _texts(answer)) not in (0, players):
        raise BadAnswer(answer, f"a word for each of {players} seats, or none")
    return words


def _verdict(answer: object, board: Board, *_: object) -> Verdict:
    if not (isinstance(answer, Verdict) and isinstance(answer.kind, Kind)):
        raise BadAnswer(answer, "a Verdict with a Kind")
    return Verdict(answer.kind, answer.match, tuple(_zone(zone, board) for zone in answer.zones))


def _penalty(answer: object, board: Board, *_: object) -> tuple[Move, ...]:
    moves = []
    for move in answers.tuple_of(answer, Move, "a tuple of Moves"):
        if move.count is not None and kit.as_int(move.count) is None:
            raise BadAnswer(move, "a Move of a whole number of cards")
        source, target = (_zone(zone, board, new_pool=True) for zone in (move.source, move.target))
        if target.name == "shared":
            raise BadAnswer(move, "a move elsewhere: only flips may go to the shared pile")
        moves.append(Move(source, target, move.count))
    return tuple(moves)


def _taker(answer: object, board: Board, *_: object) -> int | None:
    return None if answer is None else answers.seats([answer], board.players)[0]


def _time(answer: object, *_: object) -> float | None:
    return None if answer is None else answers.finite(answer, "a number of milliseconds or None")


ANSWERS: Mapping[str, Callable[..., object]] = {
    "match_key": _match_key,
    "flip_zone": _flip_zone,
    "pile_matches": _matches,
    "words": _texts,
    "may_win": answers.truth,
    "verdict": _verdict,
    "penalty": _penalty,
    "seats_in": lambda answer, board, _: tuple(sorted(answers.seats(answer, board.players))),
    "stalemate": answers.truth,
    "winning_time": _time,
    "tie_window": _time,
    "scores": answers.scores,
    "taker": _taker,
    "ending": answers.ending,
    "seat_words": _seat_words,
    "slapped": lambda answer, _: None if answer is None else _flip_zone(answer),
    "tell": answers.sentences,
    "status": answers.sentences,
}
