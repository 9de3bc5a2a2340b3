import attrs

from cardrules import DECK, Rank, snitchems


@attrs.frozen
class NoCourts(snitchems.Variant):
    """Two play with 40 cards: there are no jacks, queens or kings."""

    name = "no-courts"

    def replace(self, hooks: snitchems.Hooks) -> snitchems.Hooks:
        pack = [card for card in DECK if card.rank < Rank.JACK]
        return attrs.evolve(hooks, pack=pack, table_sizes=[2])
