"""What to say when a toolkit is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around an adapter's imports of its toolkit."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"cardrules.adapters.{extra} needs the module {error.name!r}: "
            f"pip install 'cardrules[{extra}]'",
            name=error.name,
        ) from error
