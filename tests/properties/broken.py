"""Variants that each break one invariant on purpose."""

import attrs

from cardrules import CardSet, Rank, Zone, snap, snitchems


@attrs.frozen
class PenaltyToOwnPile(snap.Variant):
    """It lays a card on a seat's own pile, though all flips go to the shared one."""

    name = "penalty-to-own-pile"
    includes = (snap.variants.OnePile(),)

    def wrap(self, inner):
        def penalty(board, call):
            return [snap.Move(Zone("stocks", call.seat), Zone("piles", call.seat), 1)]

        return attrs.evolve(inner, penalty=penalty)


@attrs.frozen
class NobodyIsOut(snap.Variant):
    """The game goes on when there is no card left to flip."""

    name = "nobody-is-out"
    includes = (snap.variants.OnePile(),)

    def wrap(self, inner):
        return attrs.evolve(
            inner,
            seats_in=lambda board, matches: tuple(range(board.players)),
            pile_matches=lambda board: (),
        )


@attrs.frozen
class FlipperRests(snap.Variant):
    """Whoever flipped last is out until the next flip."""

    name = "flipper-rests"

    def wrap(self, inner):
        def seats_in(board, matches):
            seats = inner.seats_in(board, matches)
            return tuple(seat for seat in seats if len(seats) < 3 or seat != board.last_flipper)

        return attrs.evolve(inner, seats_in=seats_in)


@attrs.frozen
class WrongCallSteals(snap.Variant):
    name = "wrong-call-steals"

    def wrap(self, inner):
        def penalty(board, call):
            left = (call.seat + 1) % board.players
            return [snap.Move(Zone("stocks", left), Zone("stocks", call.seat), 1)]

        return attrs.evolve(inner, penalty=penalty)


@attrs.frozen
class TrailAtWill(snitchems.Variant):
    name = "trail-at-will"

    def wrap(self, inner):
        return attrs.evolve(inner, forbids_trail=lambda trailed, able: False)


@attrs.frozen
class TakesTheTable(snitchems.Variant):
    """A card of one rank may take the whole table."""

    name = "takes-the-table"
    rank: int = Rank.NINE.value

    def wrap(self, inner):
        def captures(hooks, card, table):
            yield from inner.captures(hooks, card, table)
            if card.rank == self.rank and table:
                yield snitchems.Explanation(self.id, (table,))

        return attrs.evolve(inner, captures=captures)


@attrs.frozen
class JackTakesTheTable(TakesTheTable):
    """It waives one of the two invariants that it breaks."""

    name = "jack-takes-the-table"
    waives = ("snitchems.one-capture",)
    rank: int = Rank.JACK.value


@attrs.frozen
class TakesFromNowhere(snitchems.Variant):
    name = "takes-from-nowhere"

    def wrap(self, inner):
        return attrs.evolve(inner, pairings=lambda alike: [alike | CardSet("KS")])


BY_INVARIANT = {
    "snap.layout": PenaltyToOwnPile(),
    "snap.whose-turn": NobodyIsOut(),
    "snap.out-stays-out": FlipperRests(),
    "snap.gain-needs-match": WrongCallSteals(),
    "snitchems.must-capture": TrailAtWill(),
    "snitchems.one-capture": TakesTheTable(),
    "snitchems.courts-by-pairing": JackTakesTheTable(),
}
