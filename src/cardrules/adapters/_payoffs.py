"""An outcome as zero-sum rewards."""


def payoff(seat: int, winners: tuple[int, ...], players: int) -> float:
    """Each seat stakes ``1 / (players - 1)`` and the winners share the pot, so a win is worth 1."""
    share = players / len(winners) if seat in winners else 0
    return (share - 1) / (players - 1)
