"""What a game tells the toolkits for learning."""

import attrs


@attrs.frozen(kw_only=True)
class Learning:
    """What PettingZoo and OpenSpiel need to know of a game."""

    most_actions: int
    """The most legal actions that a seat can have."""
    longest_game: int | None = None
    """The most actions in a game; ``None`` if it need not end."""
