import attrs

from cardrules import snitchems


@attrs.frozen
class Fifteen(snitchems.Variant):
    """Make 15 in place of 8 or 10. Jacks, queens and kings count 11, 12 and 13."""

    name = "fifteen"

    def replace(self, hooks: snitchems.Hooks) -> snitchems.Hooks:
        return attrs.evolve(hooks, totals=[15], value=lambda card: card.rank)
