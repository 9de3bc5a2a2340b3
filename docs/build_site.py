"""Build the docs with the playground: fetch Pyodide, build the wheels, and run Sphinx.

It needs the docs extra, pip and npm. Pyodide is fetched once, and kept under build/.
"""

import argparse
import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLUG_INS = (ROOT / "docs/examples/house_rules", ROOT / "docs/examples/more_games")
"""The packages whose games and variants the playground offers, beside the built-in ones."""
PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def run(what: str, *command: str | Path) -> None:
    print(f"{what}...", flush=True)
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"{what} failed; the cause is above.")


def fetch_pyodide(cache: Path) -> Path:
    package = cache / f"pyodide-{PYODIDE}.tgz"
    if not package.exists():
        npm = shutil.which("npm") or sys.exit("Fetching Pyodide needs npm: install Node.js.")
        cache.mkdir(parents=True, exist_ok=True)
        pack = npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}"
        run("Fetching Pyodide", *pack, "--pack-destination", cache)
    if hashlib.sha512(package.read_bytes()).digest() != base64.b64decode(PYODIDE_SHA512):
        sys.exit(f"{package} does not have the checksum expected. Delete it and try again.")
    return package


def unpack_pyodide(package: Path, runtime: Path) -> None:
    with tarfile.open(package) as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None  # the checksum has vouched for the contents
            (runtime / name).write_bytes(member.read())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "site",
        nargs="?",
        type=Path,
        default=ROOT / "docs" / "_build" / "html",
        help="where the site goes (default: docs/_build/html)",
    )
    site = parser.parse_args().site
    package = fetch_pyodide(ROOT / "build" / "pyodide")
    with tempfile.TemporaryDirectory() as folder:
        runtime = Path(folder, "runtime")  # the site copies its mode, and `folder` is private
        runtime.mkdir()
        unpack_pyodide(package, runtime)
        pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
        run("Building the wheels", *pip, "wheel", "--wheel-dir", runtime, ROOT, *PLUG_INS)
        sphinx = sys.executable, "-m", "sphinx", "--quiet", "--builder", "html"
        run("Building the docs", *sphinx, f"-Dplayground_runtime={runtime}", ROOT / "docs", site)
    print(f"Serve the site with: python -m http.server --bind 127.0.0.1 --directory {site}")


if __name__ == "__main__":
    main()
