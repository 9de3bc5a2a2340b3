"""Any game in other toolkits. Each adapter is a module of its own, behind an extra."""

from collections.abc import Iterator
from contextlib import contextmanager

__all__: list[str] = []


@contextmanager
def _needs_extra(extra: str) -> Iterator[None]:
    """Around an adapter's imports of its toolkit, to say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"cardrules.adapters.{extra} needs the module {error.name!r}: "
            f"pip install 'cardrules[{extra}]'",
            name=error.name,
        ) from error
