"""Pictures of views, as SVG."""

from collections.abc import Iterable, Sequence

from .. import Card, CardSet, SetupError, snap, snitchems
from . import _snap, _snitchems

__all__ = ["draw"]


def draw(
    view: snap.View | snitchems.View,
    *,
    names: Sequence[str] = (),
    highlight: str | Iterable[Card | str] = (),
) -> str:
    """Draw a view of either game, as one ``<svg>`` element.

    ``names`` are by seat. Those cards of ``highlight`` that lie face up in the picture are ringed.
    A state is refused with :class:`~cardrules.SetupError`: take a view of it first.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> picture = svg.draw(snitchems.view(state, 0), names=["Anna", "Ben"], highlight="AS 7H")
    >>> "On the table: 7 of hearts (ringed), 8 of diamonds." in picture
    True
    """
    if not isinstance(view, snap.View | snitchems.View):
        raise SetupError(
            f"expected a view, not a {type(view).__name__}: get one with view(state, seat)"
        )
    if isinstance(names, str) or not all(isinstance(name, str) for name in names):
        raise SetupError("names must be a list of texts, one for each seat")
    named = [
        (names[seat] if seat < len(names) else "") or f"Seat {seat}" for seat in range(view.players)
    ]
    if isinstance(view, snap.View):
        return _snap.draw(view, named, CardSet(highlight))
    return _snitchems.draw(view, named, CardSet(highlight))
