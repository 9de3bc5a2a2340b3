import attrs

from cardrules import snitchems


@attrs.frozen
class Partners(snitchems.Variant):
    """Four play. Opposite seats add their scores, and win together."""

    name = "partners"

    def replace(self, hooks: snitchems.Hooks) -> snitchems.Hooks:
        return attrs.evolve(hooks, table_sizes=[4], sides=lambda players: ((0, 2), (1, 3)))
