import attrs

from cardrules import Ending, Rank, Sentence, Zone, snap
from cardrules.snap import Board, Match, Move

PILE = Zone("shared")


@attrs.frozen
class Irish(snap.Variant):
    """Count aloud from ace to king as you flip: slap a card of the spoken rank, or two alike. The
    slowest to slap takes the pile, as does a wrong slap. Be rid of your cards to win."""

    name = "irish"
    includes = (snap.variants.Slap(),)
    excludes = {"owners": "everybody must slap", "tie": "somebody must be slowest"}
    waives = ("snap.gain-needs-match",)  # a wrong slap takes the pile
    sentences = {
        "snap.irish.count": "Spoken: {rank}.",
        "snap.won": "{seat:Name} is slowest, and picks up {count:# card|# cards}.",
        "snap.late": "{seat:Name} was the last to slap.",
    }

    def wrap(self, inner: snap.Hooks) -> snap.Hooks:
        def pile_matches(board: Board) -> tuple[Match, ...]:
            as_spoken = board.shared and board.shared[0].rank == spoken(board)
            match = Match(board.shared[:1], (PILE,), board.shared_by[:1])
            return inner.pile_matches(board) or ((match,) if as_spoken else ())

        def status(board: Board) -> tuple[Sentence, ...]:
            count = [self.say("snap.irish.count", rank=spoken(board))] if board.shared else []
            return *inner.status(board), *count

        return attrs.evolve(
            inner,
            pile_matches=pile_matches,
            status=status,
            taker=lambda board, shouts, silent: silent[0] if silent else shouts[-1].seat,
            penalty=lambda board, call: (Move(PILE, Zone("stocks", call.seat)),),
            seats_in=lambda board, matches: tuple(range(board.players)),
            ending=ending,
        )


def spoken(board: Board) -> Rank:
    return Rank((len(board.shared) - 1) % 13 + 1)


def ending(board: Board, matches: tuple[Match, ...], _: Ending | None) -> Ending | None:
    """Seats without cards win once no match shows, or once nobody can flip."""
    rid = tuple(seat for seat, held in enumerate(board.cards) if not held)
    return Ending(rid, "snap.irish") if rid and not (matches and any(board.cards)) else None
