import attrs

from cardrules import Rank, Zone, snap


@attrs.frozen
class Slapjack(snap.Variant):
    """The only match is a jack on top of the pile."""

    name = "slapjack"
    includes = (snap.variants.Slap(),)
    excludes = {
        "owners": "only the player who flipped the jack could win it",
        **dict.fromkeys(["irish", "match-by-suit", "sandwich"], "only a jack is a match"),
    }

    def wrap(self, inner: snap.Hooks) -> snap.Hooks:
        return attrs.evolve(inner, pile_matches=jack_on_top)


def jack_on_top(board: snap.Board) -> tuple[snap.Match, ...]:
    if not board.shared or board.shared[0].rank != Rank.JACK:
        return ()
    return (snap.Match(board.shared[:1], (Zone("shared"),), board.shared_by[:1]),)
