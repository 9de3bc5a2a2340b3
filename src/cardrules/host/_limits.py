"""What the host will not go beyond. docs/reference/host.md lists these."""

MAX_MESSAGE = 2_000
"""The most characters in a client's message. The longest play takes under 500."""
MAX_ACTIONS = 30_000
"""The most actions in one game. Snap with no calls never ends, and a table must stay small."""
MAX_UNANSWERED = 200
"""The most turns in a row that the host plays before the table rests."""
MAX_RECAP = 1_000
"""The most actions that a recap tells: the latest."""
MAX_SAVED = 10_000_000
"""The most characters in a saved table, and so in a line of a room, which may carry one."""
MAX_WINDOW_MS = 5_000
MAX_REACT_MS = 60_000
MAX_TURN_MS = 30 * 24 * 60 * 60 * 1000
MAX_TIE_MS = 1_000
"""The most that a rule of ties adds to a window."""
MAX_TABLES = 10_000
MAX_TABLE_NAME = 200
