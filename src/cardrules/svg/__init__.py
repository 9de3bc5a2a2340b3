"""Pictures of views, as SVG."""

from collections.abc import Iterable, Sequence

from .._core.cards import Card, CardSet
from .._core.errors import SetupError
from .._core.game import AnyView
from .._core.registry import definition_of
from .._core.scene import scene_of
from .._core.sentences import Templates
from ._table import Artist

__all__ = ["describe", "draw"]


def draw(
    view: AnyView,
    *,
    names: Sequence[str] = (),
    highlight: str | Iterable[Card | str] = (),
    templates: Templates | None = None,
) -> str:
    """Draw a view of any game, as one ``<svg>`` element.

    ``names`` are by seat. Those cards of ``highlight`` that lie face up in the picture are ringed.
    ``templates`` overrule the English, as in :mod:`cardrules.narration`.
    A state is refused with :class:`~cardrules.SetupError`: take a view of it first.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> picture = svg.draw(snitchems.view(state, 0), names=["Anna", "Ben"], highlight="AS 7H")
    >>> "Table: 7 of hearts (ringed), 8 of diamonds." in picture
    True
    """
    return _artist(view, names, CardSet(highlight), templates).draw()


def describe(
    view: AnyView, *, names: Sequence[str] = (), templates: Templates | None = None
) -> str:
    """The picture in words, as plain text: what :func:`draw` gives to a screen reader.

    >>> view = snap.view(snap.position(piles=["7H", ""]), 0)
    >>> svg.describe(view, names=["Anna", "Ben"])
    'Snap. Anna (dealer). Stock: 26 cards. Pile: 1 card, showing 7 of hearts. Ben (to flip)...'
    """
    return _artist(view, names, CardSet(), templates).describe(scene_of(view))


def _artist(
    view: AnyView, names: Sequence[str], ringed: CardSet, templates: Templates | None
) -> Artist:
    definition = definition_of(view)
    if definition is None or not isinstance(view, definition.view):
        raise SetupError(
            f"expected a view, not a {type(view).__name__}: get one with view(state, seat)"
        )
    if isinstance(names, str) or not all(isinstance(name, str) for name in names):
        raise SetupError("names must be a list of texts, one for each seat")
    return Artist(view, names, ringed, templates)
