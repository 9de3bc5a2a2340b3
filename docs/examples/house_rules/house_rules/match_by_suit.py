import attrs

from cardrules import snap


@attrs.frozen
class MatchBySuit(snap.Variant):
    """Two cards match if they have the same suit, whatever their ranks."""

    name = "match-by-suit"

    def replace(self, hooks: snap.Hooks) -> snap.Hooks:
        return attrs.evolve(hooks, match_key=lambda card: card.suit)
