import attrs

from cardrules import DECK, Rank, snap


@attrs.frozen
class ShortDeck(snap.Variant):
    """Play with 32 cards: the ace, and 7 to king."""

    name = "short-deck"

    def replace(self, hooks: snap.Hooks) -> snap.Hooks:
        pack = [card for card in DECK if card.rank == Rank.ACE or card.rank >= Rank.SEVEN]
        return attrs.evolve(hooks, pack=pack)
