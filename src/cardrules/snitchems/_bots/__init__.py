"""The bots of Snitch'ems."""

from collections.abc import Callable

from ._search import Search
from ._simple import Greedy, Random

BOTS: dict[str, Callable[..., object]] = {
    "random": Random(),
    "greedy": Greedy(),
    "search": Search(),
}
