"""The files of ``<card-table>``, a table for any web page: plain ES modules and their styles."""

import shutil
from os import PathLike
from pathlib import Path

__all__ = ["FILES", "copy"]

FILES: dict[str, Path] = {
    path.name: path
    for path in sorted(Path(__file__).parent.iterdir())
    if path.suffix in (".js", ".css")
}
"""Each file by its name. Serve them all from one folder, and import ``card-table.js``."""


def copy(folder: str | PathLike[str]) -> None:
    """Copy the :data:`FILES` into a folder of a site, which is made if need be."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in FILES.values():
        shutil.copy(path, folder)
