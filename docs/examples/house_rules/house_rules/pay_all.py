import attrs

from cardrules import Zone, kit, snap


@attrs.frozen
class PayAll(snap.Variant):
    """A wrong call pays a card from the caller's stock to each other player."""

    name = "pay-all"
    excludes = {"irish": "each says what a wrong call costs"}

    def wrap(self, inner: snap.Hooks) -> snap.Hooks:
        return attrs.evolve(inner, penalty=a_card_each)


def a_card_each(board: snap.Board, call: snap.Call) -> tuple[snap.Move, ...]:
    """From the caller's left. Once the stock is empty, a move moves nothing."""
    seats_in = board.hooks.seats_in(board, board.hooks.pile_matches(board))
    return tuple(
        snap.Move(Zone("stocks", call.seat), Zone("stocks", seat), 1)
        for seat in kit.clockwise(call.seat, board.players)[:-1]
        if seat in seats_in
    )
