"""Finding and loading what installed packages offer, by entry point."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib import import_module
from operator import attrgetter
from typing import Any, TypeVar

from .cards import narrow
from .errors import SetupError

T = TypeVar("T")

NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
"""The form of a game's or a variant's name."""


def normal_name(name: str) -> str:
    """The name without what readers forgive, such as case, apostrophes and a space for ``-``."""
    return "-".join(
        re.sub("['‘’ʼ`´]", "", narrow(name)).lower().replace("_", " ").rstrip(". ").split()
    )


def entry_points(group: str) -> dict[str, set[str]]:
    """Where each name of a group is to be found, as ``module:attribute``."""
    from importlib import metadata  # slow, and needless for what is built in

    found: dict[str, set[str]] = {}
    met = set()  # of two copies of a package, the first on the path counts
    for package in metadata.distributions():
        with suppress(Exception):  # one package's unreadable metadata must not hide the others
            if (entries := package.entry_points.select(group=group)) and package.name not in met:
                met.add(package.name)
                for entry in entries:
                    found.setdefault(normal_name(entry.name), set()).add(entry.value)
    return found


def load(kind: str, name: str, sources: Collection[str], check: Callable[[Any], T]) -> T:
    """Import what an entry point names, and check it. Any failure names the plug-in.

    Only a package's own metadata says which module that is, never a text being read.
    """
    source, *others = sorted(sources)
    if others:
        raise SetupError(
            f"{kind} {name!r} is installed more than once: {', '.join([source, *others])}"
        )
    module, _, path = (part.strip() for part in source.partition("[")[0].partition(":"))
    try:
        return check(attrgetter(path)(import_module(module)) if path else import_module(module))
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, SetupError) else f"{type(error).__name__}: {error}"
        raise SetupError(f"the installed {kind} {name!r} ({source}) is broken: {cause}") from error
