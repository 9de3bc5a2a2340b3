import attrs

from cardrules import Zone, snap


@attrs.frozen
class Sandwich(snap.Variant):
    """On the shared pile, two alike match, even with one card between them."""

    name = "sandwich"
    includes = (snap.variants.OnePile(),)

    def wrap(self, inner: snap.Hooks) -> snap.Hooks:
        def pile_matches(board: snap.Board) -> tuple[snap.Match, ...]:
            matches = inner.pile_matches(board)
            bread, key = board.shared[:3:2], board.hooks.match_key
            if len(bread) == 2 and key(bread[0]) == key(bread[1]):
                owners = tuple(sorted(set(board.shared_by[:3:2])))
                matches += (snap.Match(bread, (Zone("shared"),), owners),)
            return matches

        return attrs.evolve(inner, pile_matches=pile_matches)
