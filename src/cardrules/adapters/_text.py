"""Views as lines of text."""

from collections.abc import Iterable, Iterator

from .. import Card, snap, snitchems


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "-"


def snitchems_lines(view: snitchems.View) -> Iterator[str]:
    """All that is public."""
    yield f"table: {spell(view.table)}"
    yield f"stock: {view.stock_size}"
    for seat, captured in enumerate(view.captured):
        roles = _roles(view, seat, "captured last", view.last_capturer)
        yield f"seat {seat}{roles}: holds {view.hand_sizes[seat]}, captured {spell(captured)}"
    for trail in view.trails:
        yield f"seat {trail.seat} trailed {trail.card} on {spell(trail.table)}"
    for variant in view.variants:
        if tally := view.tally(variant):
            yield f"{variant.name}: {' '.join(map(str, tally))}"


def snap_lines(view: snap.View) -> Iterator[str]:
    """The table as it lies, each pile top first."""
    for seat, pile in enumerate(view.piles):
        roles = _roles(view, seat, "flipped last", view.last_flipper)
        yield f"seat {seat}{roles}: stock {view.stock_sizes[seat]}, pile {spell(pile)}"
    if view.shared:
        yield f"shared: {spell(view.shared)}"
    for pool in view.pools:
        yield f"pool: {spell(pool)}"


def _roles(view: snap.View | snitchems.View, seat: int, did: str, last: int | None) -> str:
    holders = {"dealer": view.dealer, did: last, "next": view.turn}
    roles = ", ".join(role for role, holder in holders.items() if holder == seat)
    return roles and f" ({roles})"
