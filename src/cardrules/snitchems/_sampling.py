"""States that give a view."""

from .._core.cards import Card, cards_of, mask_of
from .._core.errors import SetupError, show
from .._core.shuffle import draw, seed_bytes
from ._queries import unseen
from ._state import State, View, with_hidden

_ATTEMPTS = 50


def sample_state(view: View, *, seed: int | str) -> State:
    """A state that gives this view, with the hidden cards drawn at random.

    No hand gets a card that would have forbidden one of that seat's trails in this deal. The
    result depends on the view and the seed alone.

    >>> view = snitchems.view(snitchems.new(seed=7), 0)
    >>> snitchems.view(snitchems.sample_state(view, seed=1), 0) == view
    True
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a snitchems.View, not {show(view)}")
    key = b":sample:" + seed_bytes(seed)
    hidden = unseen(view)
    sizes = {seat: size for seat, size in enumerate(view.hand_sizes) if seat != view.seat}
    possible = {seat: _possible(view, seat, hidden) for seat in sizes}
    drawn = _draw_apart(possible, sizes, key) or _match(possible, sizes, key)
    hands = tuple(drawn.get(seat, view._hand) for seat in range(view.players))
    rest = cards_of(hidden & ~sum(drawn.values()))
    stock, _ = draw(rest, len(rest), b"stock" + key)
    return with_hidden(view, hands, tuple(stock))


def _possible(view: View, seat: int, hidden: int) -> tuple[Card, ...]:
    """The hidden cards that a seat may hold, given its trails."""
    for trailer, card, table in view._trails:
        if trailer == seat:
            hidden &= ~view._rules.ruled_out(card, table)
    return cards_of(hidden)


def _draw_apart(
    possible: dict[int, tuple[Card, ...]], sizes: dict[int, int], key: bytes
) -> dict[int, int] | None:
    """Draw each hand alone until none overlap, which makes every layout equally likely."""
    if any(len(possible[seat]) < size for seat, size in sizes.items()):
        return None
    for attempt in range(_ATTEMPTS):
        hands = {
            seat: mask_of(draw(possible[seat], size, b"%d.%d" % (attempt, seat) + key)[0])
            for seat, size in sizes.items()
        }
        if sum(hands.values()).bit_count() == sum(sizes.values()):  # an overlap would carry
            return hands
    return None


def _match(
    possible: dict[int, tuple[Card, ...]], sizes: dict[int, int], key: bytes
) -> dict[int, int]:
    """Fill the hands when cards are too scarce to draw apart: a seat may take over another's
    card if that seat can find a new one. This finds a layout whenever there is one."""
    wishes = {
        seat: draw(cards, len(cards), b"%d" % seat + key)[0] for seat, cards in possible.items()
    }
    holder: dict[Card, int] = {}

    def find(seat: int, tried: set[Card]) -> bool:
        for card in sorted(wishes[seat], key=holder.__contains__):
            if card not in tried and holder.get(card) != seat:
                tried.add(card)
                if card not in holder or find(holder[card], tried):
                    holder[card] = seat
                    return True
        return False

    if not all(find(seat, set()) for seat, size in sizes.items() for _ in range(size)):
        raise SetupError("impossible position: no hands fit the trails and the unseen cards")
    return {seat: mask_of(card for card in holder if holder[card] == seat) for seat in sizes}
