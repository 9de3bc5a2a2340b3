import attrs

from cardrules import DECK, snap


@attrs.frozen
class TwoDecks(snap.Variant):
    """Play with 104 cards, and up to eight players."""

    name = "two-decks"
    excludes = {"short-deck": "each names the whole pack"}

    def replace(self, hooks: snap.Hooks) -> snap.Hooks:
        return attrs.evolve(hooks, pack=DECK * 2, table_sizes=range(2, 9))
