"""States that give a view."""

from itertools import islice

from .._core.checks import unnamed
from .._core.shuffle import draw, seed_bytes
from ._rules import Pile
from ._state import Board, State, View


def sample_state(view: View, *, seed: int | str) -> State:
    """A state that gives this view, with the face-down cards shuffled among the stocks.

    The result depends on the view and the seed alone.

    >>> view = snap.view(snap.new(seed=7), 0)
    >>> snap.view(snap.sample_state(view, seed=1), 0) == view
    True
    """
    return State(
        view._board,
        view._quiet_flips,
        view._matches,
        view._seats_in,
        view._turn,
        view._outcome,
        sample_stocks(view._board, seed),
    )


def sample_stocks(board: Board, seed: int | str) -> tuple[Pile, ...]:
    hidden = unnamed(*board._face_up, pack=board.hooks.pack)
    cards = iter(draw(hidden, len(hidden), b"stocks:sample:" + seed_bytes(seed))[0])
    return tuple(tuple(islice(cards, size)) for size in board.stock_sizes)
